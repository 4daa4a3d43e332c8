# shellcheck shell=bash
# Sourced by the commands in this folder. GRAZE_BUILD_DIR chooses where they build.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${GRAZE_BUILD_DIR:-$root/build-bench}
source "$root/.ci/packages.sh"

# Installs what any of the tools needs, and the packages named.
need_tool_packages() {
    need_packages build-essential cmake ninja-build libstb-dev "$@"
}

# Builds the named targets in $build/bench, and shows the output only if that fails.
build_tools() {
    local log
    echo "Building $* in $build" >&2
    log=$({
        cmake -S "$root" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DGRAZE_BUILD_BENCH=ON \
            -DGRAZE_BUILD_TESTS=OFF && cmake --build "$build" --target "$@"
    } 2>&1) || {
        echo "$log" >&2
        return 1
    }
}
