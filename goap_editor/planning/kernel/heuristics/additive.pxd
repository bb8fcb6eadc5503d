cimport cython
from libc.stdint cimport int64_t

from goap_editor.planning.kernel.heuristics.relaxation cimport Relaxation
from goap_editor.planning.kernel.state_registry cimport StateRegistry
from goap_editor.planning.kernel.successors cimport SuccessorGenerator

cdef int64_t _DEAD_END, _HIGHEST, _MOST_REPEATS, _WANTED, _PREFERRED

cdef class Additive(Relaxation):
    @cython.locals(wanted=int64_t, condition=int64_t, at=int64_t, operator=int64_t)
    cdef void estimate(self, StateRegistry states) noexcept
    @cython.locals(at=int64_t, condition=int64_t, stride=int64_t, repeats=int64_t, cost=int64_t)
    cdef void _offer(self, int64_t operator) noexcept
    @cython.locals(height=int64_t, condition=int64_t, needs=int64_t, at=int64_t, kept=int64_t)
    cdef void keep_preferred(self, StateRegistry states, SuccessorGenerator generator) noexcept
