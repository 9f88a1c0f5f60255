# The supported Pythons, and how to find one.
OLDEST=3.11
NEWEST=3.15

# find_python VERSION SCRATCH: prints an interpreter from PATH, pyenv or conda-forge.
find_python() {
    local candidate
    for candidate in "python$1" "${PYENV_ROOT:-$HOME/.pyenv}"/versions/"$1".*/bin/python; do
        "$candidate" -c "import sys; print(sys.executable)" 2>/dev/null && return
    done
    if ! command -v micromamba >/dev/null; then
        echo "CI needs Python $1, or micromamba to install it" >&2
        return 1
    fi
    micromamba create -q -y -p "$2/python$1" -c conda-forge "python=$1" pip >&2
    echo "$2/python$1/bin/python"
}
