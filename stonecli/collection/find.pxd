cimport cython

cimport stonecli.collection.copies as copies
cimport stonecli.collection.outcomes as outcomes
from stonecli.collection.duplicates cimport GameHasher
from stonecli.collection.filtering cimport GameFilter
from stonecli.collection.filtering cimport WantedPosition
from stonecli.batch.fast.referee cimport PlainGame
from stonecli.referee.summary cimport Summary, TagSummary

@cython.final
cdef class PickedGame:
    cdef readonly object entry, text, text_alone, next_turn

@cython.final
cdef class FindChunk:
    cdef public Py_ssize_t found
    cdef readonly Py_ssize_t invalid, undated, untagged
    cdef readonly list picked, texts, remarks
    cdef readonly dict next_turns

@cython.final
cdef class TagSearch:
    cdef bint month_first, is_wanted_game, has_tried_copy
    cdef WantedPosition position
    cdef list next_turns
    cdef bytes header, replaced
    cdef GameHasher hasher

@cython.final
cdef class FindConsumer:
    cdef object _query, _flags, _events
    cdef bint _writes, _explores, _splits, _unique, _match_is_whole
    cdef GameFilter _filter
    cdef dict _tag_searches, _positions
    cdef FindChunk _chunk
    cdef PickedGame _picked
    cdef list _texts

    @cython.locals(search=TagSearch)
    cpdef bint take_valid(self, PlainGame game) except -1
    @cython.locals(search=TagSearch)
    cpdef bint take_round(self, PlainGame game, played) except -1
    @cython.locals(summary=Summary)
    cpdef take_verdict(self, game)
    @cython.locals(chunk=FindChunk)
    cpdef FindChunk drain(self)
    @cython.locals(text=bytes)
    cdef bint _write_plain(self, PlainGame game, TagSearch search, bint goes_on) except -1
    cdef bint _write(self, verdict, Summary summary, bint leaves_match) except -1
    cdef _keep(self, bytes text, Summary summary, bint goes_on)
    @cython.locals(search=TagSearch)
    cdef TagSearch _search_for(self, TagSummary tags)
    @cython.locals(search=TagSearch)
    cdef TagSearch _new_search(self, TagSummary tags)
    @cython.locals(chunk=FindChunk, position=WantedPosition)
    cdef bint _pick(self, Summary summary, TagSearch search) except -1
    cdef _add_picked(self, Summary summary, TagSearch search)
