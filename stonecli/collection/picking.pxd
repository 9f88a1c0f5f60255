cimport cython
from stonecli.collection.facts cimport Facts, Kind, Shape, outcome_for
from stonecli.fastpath.referee cimport QuickReferee, Sink
from stonecli.rules.board cimport Board

cdef int INSIDE, UNCLEAR, MOST_REMEMBERED, ENDED

@cython.final
cdef class Target:
    cdef Shape shape
    cdef Board board, wanted
    cdef int symmetries, stone_count, fitting, next
    cdef int[625] stones
    cdef readonly list followed

    @cython.locals(board=Board, index=int)
    cdef bint reached(self, Facts facts) except -1
    @cython.locals(least=int, symmetry=int, turn=int)
    cdef int next_as_asked(self) noexcept
    cdef inline int _play(self, Board board, int turn) except -1
    @cython.locals(board=Board, wanted=Board, player=int, symmetry=int, index=int, cell=int)
    cdef bint _fits(self) noexcept

@cython.final
cdef class Plan:
    cdef bint wanted
    cdef Target target
    cdef tuple edits

cdef class PickSink(Sink):
    cdef readonly Facts facts
    cdef object query, flags
    cdef bint writes, explores, dated
    cdef int validity, endings, results, outcomes, people, seat
    cdef int fewest_turns, most_turns
    cdef dict known_names
    cdef list known_dates
    cdef readonly dict targets
    cdef public Py_ssize_t games, found, invalid, undated
    cdef readonly list texts

    @cython.locals(plan=Plan, text=bytes, edits=tuple, heading=bytes, renamed=tuple)
    cpdef bint take(self, QuickReferee referee) except -1
    @cython.locals(facts=Facts, plan=Plan, target=Target)
    cpdef bint pick(self) except -1
    cdef Plan _plan(self, Kind kind)
    cdef bint _fits_figures(self, Facts facts) noexcept
    @cython.locals(
        any_result=bint, result_fits=bint, seat_fits=bint, outcome_fits=bint,
        present=int, answers=int, player=int,
    )
    cdef bint _fits_players(self, Facts facts) except -1
    cdef int _answers_to(self, bytes name) except -1
    @cython.locals(date=bytes, dates=dict, place=int)
    cdef bint _fits_date(self, Facts facts) except -1
