cimport cython

from stonecli.formats.sgf.moves cimport MoveReader, TreePlace
from stonecli.formats.sgf.syntax cimport Property
from stonecli.notation.record cimport Move

cdef frozenset HEADER, MOVES, SETUP
cdef object NODE_END, RESIGNATION

@cython.final
cdef class _TreeReader:
    cdef object tree, flags, record, dialect, node_stray_point, resignation
    cdef object stated_mover, other_position_parts
    cdef MoveReader move_reader
    cdef TreePlace place
    cdef dict header, variations, comments
    cdef list outer_places, node_moves, node_annotations, setup_nodes
    cdef Py_ssize_t annotation_count, first_stones
    cdef str first_colour
    cdef bint has_final_pass

    cdef _read_nodes(self)
    cdef bint _in_main_line(self) noexcept
    cdef bint _is_before_first_move(self) noexcept
    @cython.locals(name=str, value=str)
    cdef _take_property(self, Property written)
    cdef _take_header_property(self, found)
    cdef _count_annotations(self, Py_ssize_t count)
    @cython.locals(move=Property)
    cdef _finish_node(self)
    @cython.locals(colour=str, value=str, reader=MoveReader)
    cdef _play(self, TreePlace place, Property move)
    cdef bint _takes_final_pass(self, str value, MoveReader reader) except -1
    @cython.locals(written=Property, fork=TreePlace, moves=list, setup=list)
    cdef _take_setup(self)
    @cython.locals(reader=MoveReader)
    cdef MoveReader _start_play(self, Property first_move)
    cdef _set_up(self, MoveReader reader, first_mover)
    cdef _add_rule_tags(self)
    cdef MoveReader _settle_rules(self)
