#!/usr/bin/env bash
# Writes configs/GAME.toml for every built-in game, from the defaults. A test holds them together.
#
# CROWNHEAD is the binary; without it, cargo makes a release build.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -n ${CROWNHEAD:-} ]]; then
    crownhead=("$CROWNHEAD")
else
    crownhead=(cargo run --quiet --release --manifest-path "$root/Cargo.toml" --)
fi

for game in $("${crownhead[@]}" games --json | grep -o '"name": *"[^"]*"' | cut -d'"' -f4); do
    "${crownhead[@]}" init "$game" >"$root/configs/$game.toml"
done
