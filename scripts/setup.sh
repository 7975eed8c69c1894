# Sourced by the other scripts: installs what is missing, and builds. Talks on stderr only.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Lets every checkout on a machine share one compiler cache, in any locale.
export CCACHE_BASEDIR=$root CCACHE_SLOPPINESS=locale

# missing_among PACKAGE...: all of them, where there is no dpkg to ask.
missing_among() {
    local installed
    # shellcheck disable=SC2016
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
    done
}

# offered_among PACKAGE...: those that apt can install. One unknown name would stop it for all.
offered_among() {
    LC_ALL=C apt-cache policy "$@" |
        awk '/^[^ ]/ { name = $1; sub(/:$/, "", name) } $1 == "Candidate:" && $2 != "(none)" { print name }'
}

# install_packages LIST...: each LIST is a file in scripts/packages.
install_packages() {
    local wanted=() missing offered=() as_root=()
    for list in "$@"; do
        mapfile -t -O "${#wanted[@]}" wanted < <(grep -v '^#' "$root/scripts/packages/$list.txt")
    done
    mapfile -t missing < <(missing_among "${wanted[@]}")
    [ "${#missing[@]}" -gt 0 ] || return 0

    if command -v apt-get >/dev/null; then
        mapfile -t offered < <(offered_among "${missing[@]}")
    fi
    # Once a build has worked, what this system does not offer is only noise.
    if [ "${#offered[@]}" = 0 ] && [ "$*" = build ] && [ -x "$root/build/playproof" ]; then
        return 0
    fi
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so nothing is installed for you. If the build fails, install"
        echo "your system's equivalents of these Debian packages: ${missing[*]}"
        return 0
    fi
    echo "Installing missing packages: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}"
            exit 2
        fi
    fi
    "${as_root[@]}" apt-get update -qq
    mapfile -t offered < <(offered_among "${missing[@]}")
    for package in "${missing[@]}"; do
        [[ " ${offered[*]} " == *" $package "* ]] ||
            echo "This system has no package $package. If the build fails, install its equivalent."
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${offered[@]}"
} >&2 </dev/null

# The tools that lint and test the page. Node from any source will do, so Debian's is a last resort.
install_node_tools() {
    command -v npm >/dev/null || install_packages node
    cmp -s "$root/package-lock.json" "$root/node_modules/.installed" && return 0
    echo "Installing the page's development tools with npm"
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
    cp "$root/package-lock.json" "$root/node_modules/.installed"
} >&2 </dev/null

# configure FOLDER CMAKE_OPTION...: does nothing if FOLDER already has those options.
configure() {
    local folder=$1 option current=true
    shift
    for option in "$@"; do
        option=${option#-D}
        grep -qsx "${option%%=*}:[A-Z]*=${option#*=}" "$folder/CMakeCache.txt" || current=false
    done
    if [ -f "$folder/build.ninja" ] && $current; then return; fi
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" | sed '/^-- /d'
} >&2

# build FOLDER TARGET [CMAKE_OPTION...]: optimised, and silent when nothing has changed.
build() {
    local folder=$1 target=$2
    shift 2
    mkdir -p "$folder"
    (
        # Two scripts started at once take turns.
        if command -v flock >/dev/null; then flock 9; fi
        [ -x "$folder/playproof" ] || echo "Building Playproof; the first time takes a few minutes."
        configure "$folder" -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON \
            ${PLAYPROOF_WERROR:+"-DPLAYPROOF_WERROR=$PLAYPROOF_WERROR"} "$@"
        ninja -C "$folder" -j "$(getconf _NPROCESSORS_ONLN)" "$target" |
            sed -u -E '/^ninja: (Entering directory|no work to do)|Re-checking globbed/d'
    ) 9>"$folder/.lock"
} >&2 </dev/null
