cimport cython
from libc.stdint cimport int64_t

from goap_editor.planning.kernel.estimates cimport Estimate
from goap_editor.planning.kernel.heap cimport Heap
from goap_editor.planning.kernel.states cimport States

cdef int64_t _DEAD_END, _HIGHEST, _MOST_REPEATS, _LOOKS_A_UNIT

cdef class Additive(Estimate):
    cdef int64_t[::1] tests, links, firsts, need_counts, prices, lacking, sums, gaps, best
    cdef int64_t move_count, test_count
    cdef Heap queue

    @cython.locals(move=int64_t, test=int64_t, goal=int64_t, cost=int64_t)
    cdef void estimate(self, States states) noexcept
    @cython.locals(at=int64_t, value=int64_t, gap=int64_t)
    cdef int64_t _gap(self, int64_t test, States states) noexcept
    @cython.locals(at=int64_t, move=int64_t)
    cdef void _meet(self, int64_t test) noexcept
    @cython.locals(stretch=int64_t, at=int64_t, test=int64_t, stride=int64_t, repeats=int64_t, cost=int64_t)
    cdef void _offer(self, int64_t move) noexcept
