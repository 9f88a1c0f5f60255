cimport stonecli.rules.codes as codes

cpdef int pack(int kind, int first, int second) noexcept
cpdef (int, int, int) unpack(unsigned int turn) noexcept
