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
    quietly ninja -C "$out/$1" -j "$cores" -k 0 "${@:2}"
}

# run_tests NAME [ctest option...]
run_tests() {
    (cd "$out/$1" && ctest --output-on-failure --no-tests=error --parallel "$cores" "${@:2}")
}

# run_cases PREFIX "ALL" [case...]: calls the function PREFIX_case for each case given, or else for all.
# They run side by side, each in its own subshell, and only one that fails shows its output.
# They can read case_name. They see the other locals too, so those have names that no script uses.
run_cases() {
    local case_prefix=$1 all_cases=$2 case_name chosen_cases case_jobs=() case_job failed_cases=0
    shift 2
    read -rd '' -a chosen_cases <<<"${*:-$all_cases}" || true
    for case_name in "${chosen_cases[@]}"; do
        [[ " $all_cases " == *[[:space:]]${case_name}[[:space:]]* ]] ||
            fail "no case named $case_name. There are: $all_cases"
    done

    for case_name in "${chosen_cases[@]}"; do
        [ "$(jobs -rp | wc -l)" -lt "$cores" ] || wait -n || true
        cores=$(((cores - 1) / ${#chosen_cases[@]} + 1)) run_case "$case_prefix" "$case_name" &
        case_jobs+=($!)
    done
    for case_job in "${case_jobs[@]}"; do
        wait "$case_job" || failed_cases=$((failed_cases + 1))
    done
    [ "$failed_cases" -eq 0 ] || fail "$failed_cases of ${#chosen_cases[@]} cases"
}

# Not called as a condition, where Bash would ignore set -e inside the case.
run_case() {
    local case_log case_status
    SECONDS=0
    set +e
    case_log=$(set -e && "$1_$2" 2>&1)
    case_status=$?
    [ $case_status -eq 0 ] || fail "$2"$'\n'"$case_log"
    echo "-- $2 took $SECONDS s"
}
