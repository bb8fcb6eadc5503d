cimport cython
from libc.stdint cimport int64_t

from goap_editor.planning.kernel.astar cimport AStar
from goap_editor.planning.kernel.heuristics.pattern_database cimport PatternDatabase
from goap_editor.planning.kernel.heuristics.heuristic cimport Heuristic
from goap_editor.planning.kernel.state_registry cimport StateRegistry

cdef class LearnedHeuristic(Heuristic):
    cdef public Heuristic heuristic
    cdef public StateRegistry states
    cdef public int[::1] settled
    cdef int64_t[::1] to_cost
    cdef int[::1] to_steps

    @cython.locals(known=int64_t)
    cdef void estimate(self, StateRegistry states) noexcept
    @cython.locals(state=int64_t, known=int64_t)
    cpdef void learn(self, PatternDatabase database, int64_t first, int64_t end) noexcept
    cpdef int64_t number_of(self, AStar search, int64_t state) noexcept
    @cython.locals(word=int64_t)
    cdef int64_t _find(self, StateRegistry states) noexcept
