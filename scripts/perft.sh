#!/usr/bin/env bash
# Checks every count of tests/data/perft.tsv, at every depth. Takes some minutes on one core.
#
#   scripts/perft.sh [GAME]...     only these games' rows
#
# CROWNHEAD is the binary to check; without it, cargo makes a release build.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -n ${CROWNHEAD:-} ]]; then
    crownhead=("$CROWNHEAD")
else
    crownhead=(cargo run --quiet --release --manifest-path "$root/Cargo.toml" --bin crownhead --)
fi

checked=0
wrong=0
while IFS=$'\t' read -r game name fen counts _; do
    [[ $game != game && ($# -eq 0 || " $* " == *" $game "*) ]] || continue
    depth=0
    verdict=ok
    for expected in ${counts//,/ }; do
        depth=$((depth + 1))
        arguments=(perft "$game" "$depth")
        [[ $fen == start ]] || arguments+=(--fen "$fen")
        found=$("${crownhead[@]}" "${arguments[@]}" </dev/null)
        checked=$((checked + 1))
        if [[ $found != "$expected" ]]; then
            echo "$game $name, depth $depth: expected $expected, found $found" >&2
            wrong=$((wrong + 1))
            verdict=WRONG
        fi
    done
    printf '%-23s %-17s depths 1-%-3s %s\n' "$game" "$name" "$depth" "$verdict"
done <"$root/tests/data/perft.tsv"

if ((checked == 0)); then
    echo "no row is for: $*; use the names that 'crownhead games' lists" >&2
    exit 2
fi
echo "$checked counts checked, $wrong wrong"
((wrong == 0))
