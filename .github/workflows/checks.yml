# Every push and pull request gets all the checks on Linux, and the Rust tests on Windows and macOS.
name: Checks

on: [push, pull_request]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    # `.ci/run` installs Debian's browsers and NATS server, as root.
    container:
      image: rust:trixie
      # The tests of signals need an init process that reaps orphans.
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: CARGO_TARGET_DIR=$PWD/target .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast
