cimport cython

cimport stonecli.collection.copies as copies
cimport stonecli.collection.outcomes as outcomes
from stonecli.collection.duplicates cimport GameHasher
from stonecli.collection.filtering cimport GameFilter
from stonecli.collection.reaching cimport WantedPosition
from stonecli.fastpath.facts cimport GameFacts, TagFacts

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
    cdef bytes header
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
    cpdef bint take_valid(self, GameFacts facts) except -1
    @cython.locals(facts=GameFacts)
    cpdef take_verdict(self, game)
    @cython.locals(chunk=FindChunk)
    cpdef FindChunk drain(self)
    @cython.locals(text=bytes)
    cdef _write_plain(self, GameFacts facts, TagSearch search)
    cdef bint _write(self, verdict, GameFacts facts, bint leaves_match) except -1
    cdef _keep(self, bytes text, GameFacts facts, bint goes_on)
    @cython.locals(search=TagSearch)
    cdef TagSearch _new_search(self, TagFacts tags)
    @cython.locals(chunk=FindChunk, position=WantedPosition)
    cdef bint _pick(self, GameFacts facts, TagSearch search) except -1
    cdef _add_picked(self, GameFacts facts, TagSearch search)
