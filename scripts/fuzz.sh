#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, one after another. Needs stable Rust and a C++ compiler.
#
#   scripts/fuzz.sh [SECONDS [TARGET]...]     by default 150 seconds each for pdn, fen, hub and dxp
#
# The corpus grows in fuzz/corpus; an input that fails is saved in fuzz/artifacts.
set -euo pipefail

cd "$(dirname "$0")/../fuzz"
seconds=${1:-150}
if (($# > 1)); then targets=("${@:2}"); else targets=(pdn fen hub dxp); fi

# Naming the host as the target keeps the instrumentation out of build scripts.
host=$(rustc --print host-tuple)
export RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module"
for option in level=4 inline-8bit-counters pc-table trace-compares; do
    RUSTFLAGS+=" -Cllvm-args=-sanitizer-coverage-$option"
done

for target in "${targets[@]}"; do
    mkdir -p "corpus/$target" artifacts
    cargo run --quiet --release --target "$host" --target-dir ../target/fuzz --bin "$target" -- \
        -max_total_time="$seconds" -max_len=4096 -timeout=10 -verbosity=0 -print_funcs=0 \
        -print_final_stats=1 -artifact_prefix="artifacts/$target-" "corpus/$target" "seeds/$target"
    echo "$target: no panic and no hang in $seconds seconds"
done
