cimport cython
from libc.stdint cimport int64_t

from goap_editor.planning.kernel.astar cimport AStar
from goap_editor.planning.kernel.estimates cimport Estimate
from goap_editor.planning.kernel.heap cimport Heap
from goap_editor.planning.kernel.states cimport States

cdef int64_t _DEAD_END

cdef class Distances(Estimate):
    cdef public AStar search
    cdef public int64_t known
    cdef public int64_t[::1] to_cost
    cdef public int[::1] to_steps
    cdef int64_t[::1] pattern
    cdef int64_t seeded
    cdef Heap queue

    cpdef bint learn(self, int64_t work)
    @cython.locals(word=int64_t, state=int64_t)
    cdef void estimate(self, States states) noexcept
    @cython.locals(move=int64_t, target=int64_t)
    cpdef list lightest_moves(self, int64_t state)
    cdef void _seed(self, int64_t state) noexcept
    @cython.locals(cost=int64_t, steps=int64_t, state=int64_t, work=int64_t, edge=int64_t, move=int64_t)
    cdef int64_t _spread(self) noexcept
    @cython.locals(known=int64_t)
    cdef void _lower(self, int64_t state, int64_t cost, int64_t steps) noexcept
