#!/usr/bin/env bash
# installs.sh PYTHON SCRATCH: a wheel, an sdist and a git URL each install outside the checkout,
# with a C compiler and without, and then do the main job. pip installs all of them, and pipx those
# that it need not compile.
set -euo pipefail
python=$1
scratch=$2
checkout=$PWD
"$python" -m pip install -q build pipx
export PIP_NO_CACHE_DIR=1 # a cached wheel would hide which way it was built

git clone -q "$checkout" "$scratch/clone"
cd "$scratch"

check() {
    "$1" --version | grep -F "($2)"
    "$1" verify -q "$checkout/games"
    "$1" replay --sample --turn 2 </dev/null >/dev/null
    "$1" replay --sample --output page.html 2>/dev/null
    "$1" puzzle </dev/null >/dev/null
    echo "1. c3+d4 a1+a2" | "$1" analyze - --time 0.1 >/dev/null
}

for core in compiled uncompiled; do
    [ $core = compiled ] || export CC=/no/such/compiler
    "$python" -m build --outdir "dist-$core" clone >"build-$core.log" 2>&1 ||
        { cat "build-$core.log"; exit 1; }
    # The sdist holds every file, so whatever its docs cite is there.
    missing=$(git -C clone ls-files | grep -vxF .gitignore |
        grep -vxFf <(tar -tzf "dist-$core"/*.tar.gz | cut -d/ -f2- | grep .) || true)
    [ -z "$missing" ] || { echo "not in the sdist: $missing"; exit 1; }
    for source in "$scratch/dist-$core"/*.{whl,tar.gz} "git+file://$scratch/clone"; do
        echo "-- ${source##*/}, $core"
        rm -rf by-pip by-pipx
        "$python" -m venv by-pip
        by-pip/bin/pip install -q "$source"
        check by-pip/bin/stones $core
        # pipx builds a source twice, and compiles it no differently from pip.
        [[ $core == uncompiled || $source == *.whl ]] || continue
        PIPX_HOME=$scratch/by-pipx PIPX_BIN_DIR=$scratch/by-pipx/bin PIPX_MAN_DIR=$scratch/by-pipx/man \
            "$python" -m pipx install --quiet --python "$python" "$source" >pipx.log 2>&1 ||
            { cat pipx.log; exit 1; }
        check by-pipx/bin/stones $core
    done
done
