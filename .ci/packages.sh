# shellcheck shell=bash
# Source this, then call need_packages with the Debian or Ubuntu packages that a script needs.

# Installs those that are missing, and says which. Without apt it only names them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "No apt here, so nothing is installed. This needs your system's equivalent of: $*" >&2
        return 0
    fi

    local package missing=()
    for package in "$@"; do
        case $(dpkg-query --show --showformat=' ${db:Status-Status} ' "$package" 2>/dev/null) in
        *" installed "*) ;;
        *) missing+=("$package") ;;
        esac
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    # Cases run side by side, so they take turns at apt.
    local apt=(flock "${BASH_SOURCE[0]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi

    echo "Installing with apt-get: ${missing[*]}" >&2
    "${apt[@]}" update >/dev/null || echo "Could not refresh the package lists; trying the old ones." >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}
