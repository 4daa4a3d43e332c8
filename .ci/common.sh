# Sourced by the checks. Each builds in a folder of its own under GRAZE_CI_DIR, which is build-ci/ by default.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
out=${GRAZE_CI_DIR:-$root/build-ci}
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
source "$root/.ci/packages.sh"

build_packages=(build-essential cmake ninja-build libstb-dev)
test_packages=("${build_packages[@]}" libcmocka-dev libgmp-dev)
bench_packages=(libbenchmark-dev libchipmunk-dev libsdl2-dev libsdl2-gfx-dev pkg-config)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || {
        echo "$log" >&2
        fail "$*"
    }
}

# configure NAME SOURCE [cmake option...]: warnings are errors.
configure() {
    quietly cmake -S "$2" -B "$out/$1" -G Ninja -DGRAZE_WERROR=ON "${@:3}"
}

# build NAME [target...]
build() {
    quietly ninja -C "$out/$1" -j "$cores" "${@:2}"
}

# run_tests NAME [ctest option...]
run_tests() {
    (cd "$out/$1" && ctest --output-on-failure --no-tests=error --parallel "$cores" "${@:2}")
}

# run_cases PREFIX "ALL" [case...]: calls the function PREFIX_case for each case given, or else for all.
# Those functions can see its locals, so these have names that no script uses.
run_cases() {
    local case_prefix=$1 all_cases=$2 case_name
    shift 2
    for case_name in ${*:-$all_cases}; do
        [[ " $all_cases " == *[[:space:]]$case_name[[:space:]]* ]] ||
            fail "no case named $case_name. There are: $all_cases"
        echo "-- $case_name"
        "${case_prefix}_$case_name"
    done
}
