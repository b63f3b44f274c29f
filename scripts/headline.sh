#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Usage: scripts/headline.sh [english-10m] [english-60m] [international-60m]

Trains from random weights on two threads, and plays the matches of docs/performance.md against
the outside engines. All three take two and a half hours, and need an otherwise idle machine.
A run that is already there is resumed, or used as it is if it has finished.

  OUT        the folder for the runs [runs/headline]
  SEED       of the training [1]
  CROWNHEAD  the binary; without it, cargo makes a release build
END
}

root=$(cd "$(dirname "$0")/.." && pwd)
out=${OUT:-runs/headline}
names=("$@")
[[ $# -gt 0 ]] || names=(english-10m english-60m international-60m)
for name in "${names[@]}"; do
    case $name in
        english-10m | english-60m | international-60m) ;;
        -h | --help) usage && exit 0 ;;
        *) usage >&2 && exit 2 ;;
    esac
done

if [[ -n ${CROWNHEAD:-} ]]; then
    crownhead=("$CROWNHEAD")
else
    crownhead=(cargo run --quiet --release --manifest-path "$root/Cargo.toml" --bin crownhead --)
fi

match() {
    "$root/scripts/match.sh" "$@" --threads 2
}

for name in "${names[@]}"; do
    run=$out/$name
    "${crownhead[@]}" train "$root/configs/${name%-*}.toml" --time "${name##*-}" \
        --out "$run" --seed "${SEED:-1}" --threads 2
    case $name in
        english-10m)
            match samuel "$run"
            match samuel "$run,search=mcts"
            "${crownhead[@]}" eval "$run,time=20ms" perfect --endgames 500 --threads 2
            ;;
        english-60m)
            match samuel "$run"
            if [[ -d $out/english-10m ]]; then
                "${crownhead[@]}" eval "$run,time=20ms" "$out/english-10m,time=20ms" --games 314 --threads 2
            fi
            ;;
        # dame-rs does not use all of its 20 ms, so our limit is lowered to match.
        international-60m) match dame-rs "$run,time=17ms" ;;
    esac
done
