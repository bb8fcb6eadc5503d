cimport cython
from libc.stdint cimport int64_t

from goap_editor.planning.kernel.astar cimport AStar
from goap_editor.planning.kernel.distances cimport Distances
from goap_editor.planning.kernel.estimates cimport Estimate
from goap_editor.planning.kernel.states cimport States

cdef class Memory(Estimate):
    cdef public Estimate guide
    cdef public States states
    cdef public int[::1] settled
    cdef int64_t[::1] to_cost
    cdef int[::1] to_steps

    @cython.locals(known=int64_t)
    cdef void estimate(self, States states) noexcept
    @cython.locals(state=int64_t, known=int64_t)
    cpdef void learn(self, Distances distances, int64_t first, int64_t end) noexcept
    cpdef int64_t number_of(self, AStar search, int64_t state) noexcept
    @cython.locals(word=int64_t)
    cdef int64_t _find(self, States states) noexcept
