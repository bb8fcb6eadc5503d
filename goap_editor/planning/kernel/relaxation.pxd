cimport cython
from libc.stdint cimport int64_t

from goap_editor.planning.kernel.estimates cimport Estimate
from goap_editor.planning.kernel.heap cimport Heap
from goap_editor.planning.kernel.moves cimport Moves
from goap_editor.planning.kernel.states cimport States

cdef int64_t _DEAD_END, _HIGHEST, _MOST_REPEATS, _LOOKS_A_UNIT, _UNSEEN, _BEFORE_CUT, _BEHIND_CUT
cdef int64_t _WANTED, _ADVISED

cdef class Relaxation(Estimate):
    cdef public int64_t goal_count
    cdef int64_t[::1] tests, links, firsts, strides, prices, lacking, reach, gaps, best
    cdef int64_t test_count, move_count, needs, helpers, helped, looks
    cdef int64_t[::1] zones, stack, supporters
    cdef Heap queue

    @cython.locals(move=int64_t, test=int64_t, at=int64_t, value=int64_t, gap=int64_t)
    cdef void _begin(self, States states) noexcept
    cdef void _lower(self, int64_t test, int64_t cost) noexcept
    cdef int64_t _visit(self, int64_t test, int64_t zone, int64_t height) noexcept
    @cython.locals(cost=int64_t, test=int64_t)
    cdef int64_t _next_test(self) noexcept

cdef class Additive(Relaxation):
    @cython.locals(wanted=int64_t, test=int64_t, at=int64_t, move=int64_t)
    cdef void estimate(self, States states) noexcept
    @cython.locals(at=int64_t, test=int64_t, stride=int64_t, repeats=int64_t, cost=int64_t)
    cdef void _offer(self, int64_t move) noexcept
    @cython.locals(height=int64_t, test=int64_t, needs=int64_t, at=int64_t, kept=int64_t)
    cdef void advise(self, States states, Moves moves) noexcept

cdef class LandmarkCut(Relaxation):
    cdef int64_t unit
    cdef int64_t[::1] left, dearest, cut

    @cython.locals(move=int64_t, total=int64_t, goal=int64_t)
    cdef void estimate(self, States states) noexcept
    @cython.locals(test=int64_t, at=int64_t, move=int64_t)
    cdef void _spread(self, bint is_first) noexcept
    @cython.locals(dearest=int64_t, at=int64_t)
    cdef void _offer(self, int64_t move) noexcept
    @cython.locals(dearest=int64_t, test=int64_t)
    cdef int64_t _dearest_goal(self) noexcept
    @cython.locals(test=int64_t, height=int64_t, at=int64_t, move=int64_t)
    cdef void _mark_behind(self, int64_t goal) noexcept
    @cython.locals(height=int64_t, size=int64_t, test=int64_t, at=int64_t, move=int64_t, to=int64_t, crosses=bint)
    cdef int64_t _find_cut(self) noexcept
    @cython.locals(price=int64_t, at=int64_t)
    cdef int64_t _pay(self, int64_t size) noexcept
