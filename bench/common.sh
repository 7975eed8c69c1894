# Shared by the benchmarks, which source it. Sets $repository, $playproof and $scratch.
# shellcheck shell=bash
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
export LC_ALL=C

repository=$root
install_packages bench
if [ -z "${PLAYPROOF:-}" ]; then "$repository/scripts/run" --version >/dev/null; fi
# shellcheck disable=SC2034
playproof=${PLAYPROOF:-$repository/build/playproof}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
runs=${RUNS:-3}

median() { sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }

# ratio A B: A divided by B.
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }

# sample NAME COMMAND...: runs the command once and keeps its figures under NAME.
sample() {
    local name=$1 TIMEFORMAT='%3R %3U %3S'
    shift
    if ! { time /usr/bin/time -f %M -o "$scratch/peak" "$@" >"$scratch/output" 2>&1; } \
        2>"$scratch/times"; then
        head -n 30 "$scratch/output" >&2
        echo "failed: $*" >&2
        exit 1
    fi
    paste "$scratch/times" "$scratch/peak" |
        awk '{ print $1, $2 + $3, int($4 / 1024 + 0.5) }' >>"$scratch/$name.samples"
}

# The medians of NAME's samples, in seconds and MiB.
wall_of() { cut -d' ' -f1 "$scratch/$1.samples" | median; }
cpu_of() { cut -d' ' -f2 "$scratch/$1.samples" | median; }
peak_of() { cut -d' ' -f3 "$scratch/$1.samples" | median; }

# times_as_fast OURS THEIRS: the median over the runs of their CPU time divided by ours. Runs that
# are neighbours in time share the machine's mood, so this is steadier than a ratio of medians.
times_as_fast() {
    paste -d' ' "$scratch/$1.samples" "$scratch/$2.samples" | awk '{ printf "%.2f\n", $5 / $2 }' | median
}

# Builds the baseline of the print benchmarks in the current folder.
build_plain_cairo() {
    local libraries
    read -ra libraries < <(pkg-config --cflags --libs pangocairo librsvg-2.0)
    "${CXX:-c++}" -std=c++20 -O2 "$repository/bench/plain_cairo.cpp" -o plain_cairo "${libraries[@]}"
}

# budget LABEL SECONDS MIB COMMAND...: wall time and peak memory, each as a share of its budget.
budget() {
    local label=$1 seconds=$2 mebibytes=$3 run wall peak
    shift 3
    rm -f "$scratch/budget.samples"
    for ((run = 0; run < runs; run++)); do sample budget "$@"; done
    wall=$(wall_of budget)
    peak=$(peak_of budget)
    printf '%-44s %7.2f s (%s of %s s) %5d MiB (%s of %s MiB)\n' "$label" \
        "$wall" "$(ratio "$wall" "$seconds")" "$seconds" \
        "$peak" "$(ratio "$peak" "$mebibytes")" "$mebibytes"
}
