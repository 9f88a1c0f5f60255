cimport cython

cimport stonecli.batch.fast.scanning as scanning
cimport stonecli.batch.fast.comments as comments
cimport stonecli.rules.codes as codes
cimport stonecli.rules.packed as packed
from stonecli.batch.fast.headers cimport HeaderNode, HeaderTree, TagBlock

ctypedef const unsigned char* Bytes

cdef int _P1
cdef list _RESULTS
cdef bytes _UNKNOWN_RESULT
cdef short[scanning.BYTE_VALUES] _BOTTOM_CELL, _IN_VALUE

@cython.final
cdef class Scanner:
    cdef HeaderTree _headers
    cdef bytes _loaded, _data
    cdef Bytes _text
    cdef bint _is_whole
    cdef Py_ssize_t _size
    cdef readonly Py_ssize_t start, end, blank_lines, lines
    cdef TagBlock block
    cdef Py_ssize_t _header, _titles_start, _shaped_at
    cdef bytes title_shape, _shape
    cdef Py_ssize_t[scanning.MOST_TAGS] _value_starts, _value_ends
    cdef int word_count
    cdef int[scanning.MOST_WORDS] words, numbers
    cdef bytes result
    cdef bint has_doubtful_rows, has_line_comment, _has_gap, _is_uneven, _is_all_utf8
    cdef public object heritage
    cdef int _annotations, _depth, _words_above, _long_lines, _first_width, _last_width

    cpdef load(self, bytes data, bint is_whole)
    @cython.locals(header=Py_ssize_t, lines=Py_ssize_t)
    cpdef int scan(self, Py_ssize_t start) except -1
    cpdef bytes source(self)
    cdef bytes titles(self)
    cpdef bint is_utf8(self) except -1
    cdef bytes value(self, int index)
    @cython.locals(node=HeaderNode, data=bytes, lines=int, values=int, end=Py_ssize_t)
    cdef Py_ssize_t _scan_header(self, Py_ssize_t position) except -2
    @cython.locals(count=int, number=int, byte=int, turn=int, line=Py_ssize_t, is_lone=bint, is_odd=bint)
    @cython.locals(is_comment=bint, is_titled=bint)
    cdef int _scan_moves(self, Py_ssize_t position) except -1
    @cython.locals(has_company=bint, is_end=bint)
    cdef Py_ssize_t _skip_comma(self, int count, Py_ssize_t position) noexcept
    cdef (int, Py_ssize_t) _scan_capture_sign(self, int count, Py_ssize_t position) noexcept
    @cython.locals(byte=int)
    cdef (int, Py_ssize_t) _scan_annotation(self, int count, Py_ssize_t position) except *
    @cython.locals(end=Py_ssize_t, lines=int)
    cdef Py_ssize_t _skip_comment(self, Py_ssize_t position) except -2
    @cython.locals(may_go_on=bint)
    cdef int _give_up(self, Py_ssize_t position) noexcept
    @cython.locals(result=bytes, is_definite=bint, end=Py_ssize_t, line=Py_ssize_t)
    cdef int _scan_result(self, int count, Py_ssize_t start) except -1
    @cython.locals(is_doubtful=bint)
    cdef inline int _finish(self, int count, Py_ssize_t end) except -1
    @cython.locals(width=int)
    cdef inline void _end_line(self, int count) noexcept
    cdef inline bint _starts_record(self, Py_ssize_t line) noexcept
    @cython.locals(byte=int, is_letter=bint, is_rule=bint)
    cdef inline bint _may_be_title(self, Py_ssize_t line) noexcept
    @cython.locals(is_parted=bint)
    cdef bint _starts_titles(self, Py_ssize_t line, Py_ssize_t line_above) except -1
    @cython.locals(position=Py_ssize_t, lines_above=Py_ssize_t, lines=Py_ssize_t, count=int, above_tags=bint)
    cdef (Py_ssize_t, Py_ssize_t) _pass_titles(self, Py_ssize_t start, bint is_parted) except *
    cdef inline bint _starts_moves(self, Py_ssize_t line) noexcept
    @cython.locals(byte=int)
    cdef inline Py_ssize_t _skip_blank_lines(self, Py_ssize_t position) noexcept

# Cython warns of `inline` here, but it spares a call for every word.
@cython.locals(kind=int, first=int, second=int)
cdef inline (int, Py_ssize_t) _read_turn(Bytes text, Py_ssize_t position) noexcept
@cython.locals(bottom=int, row=int)
cdef (int, Py_ssize_t) _read_point(Bytes text, Py_ssize_t position) noexcept
@cython.locals(number=int)
cdef inline (int, Py_ssize_t) _read_number(Bytes text, Py_ssize_t start) noexcept
cdef bint _starts_point(Bytes text, Py_ssize_t position) noexcept
@cython.locals(is_replacement=bint)
cdef bint _starts_turn(Bytes text, Py_ssize_t position) noexcept
@cython.locals(first=int)
cdef bint _may_head_table(Bytes text, Py_ssize_t position) noexcept
@cython.locals(byte=int, is_letter=bint)
cdef bint _has_only_turns(Bytes text, Py_ssize_t position) noexcept
cdef bint _starts_comment(int byte) noexcept
cdef bint _is_lone_query(Bytes text, Py_ssize_t position) noexcept
cdef Py_ssize_t _skip_space(Bytes text, Py_ssize_t position) noexcept
cdef Py_ssize_t _skip_spaces(Bytes text, Py_ssize_t position) noexcept
cdef bint _is_digit(int byte) noexcept
