cimport cython
from libc.stdint cimport int64_t

cdef int64_t _LOW_BITS

@cython.final
cdef class StateRegistry:
    cdef public int64_t words, count, capacity
    cdef public int64_t[::1] key, rows
    cdef public int[::1] buckets

    @cython.locals(state=int64_t, row=int64_t, word=int64_t)
    cdef int64_t find(self) noexcept
    @cython.locals(row=int64_t, word=int64_t)
    cdef int64_t add(self) noexcept
    @cython.locals(row=int64_t, word=int64_t)
    cdef void load(self, int64_t state) noexcept
    @cython.locals(state=int64_t)
    cpdef void relink(self, int64_t first, int64_t end) noexcept
    @cython.locals(bucket=int64_t)
    cdef void _link(self, int64_t state) noexcept
    @cython.locals(mixed=int64_t, packed=int64_t, word=int64_t)
    cdef int64_t _bucket(self) noexcept
