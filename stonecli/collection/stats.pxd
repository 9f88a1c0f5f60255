cimport cython

cimport stonecli.collection.codes as codes
cimport stonecli.collection.copies as copies
cimport stonecli.collection.outcomes as outcomes
from stonecli.collection.duplicates cimport DuplicateTable, GameHasher
from stonecli.referee.summary cimport Summary

@cython.final
cdef class StatsChunk:
    cdef list problems, scores, endings, lengths, entries, invalid
    cdef list hashes, symmetries, files, numbers, lines
    cdef Py_ssize_t from_position, without_turns, untagged

@cython.final
cdef class RuleSetCounts:
    cdef object rules
    cdef bint month_first
    cdef GameHasher hasher
    cdef Py_ssize_t[codes.OUTCOME_COUNT] outcomes

@cython.final
cdef class StatsConsumer:
    cdef bint _scores, _lists_repeats
    cdef StatsChunk _chunk
    cdef dict _rule_sets
    cdef object _events

    @cython.locals(chunk=StatsChunk, rule_set=RuleSetCounts)
    cpdef bint take_valid(self, Summary summary) except -1
    @cython.locals(chunk=StatsChunk, rule_set=RuleSetCounts)
    cpdef StatsChunk drain(self)
    cdef bint _leaves_out(self, Summary summary) except -1

@cython.final
cdef class StatsTotals:
    cdef bint _lists_repeats
    cdef readonly object problems, scores, endings, lengths
    cdef readonly Py_ssize_t from_position, without_turns, untagged
    cdef readonly DuplicateTable duplicates
    cdef list _files
    cdef object _scorer, _numbers, _lines

    cpdef list add(self, StatsChunk chunk, Py_ssize_t offset)
    @cython.locals(table=DuplicateTable, number=Py_ssize_t)
    cdef list _add_hashes(self, StatsChunk chunk, Py_ssize_t offset)
