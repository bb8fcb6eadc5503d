from libc.stdint cimport int64_t

from goap_editor.planning.kernel.moves cimport Moves
from goap_editor.planning.kernel.states cimport States

cdef class Estimate:
    cdef public int64_t cost, steps, work, edition
    cdef public bint is_final

    cdef void estimate(self, States states) noexcept
    cdef void advise(self, States states, Moves moves) noexcept
