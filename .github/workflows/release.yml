# A tag such as v0.1.1 makes a draft release, with both programs and the wheel for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A program needs a C library as new as its builder's, and this image has glibc 2.28.
          - runner: ubuntu-latest
            container: quay.io/pypa/manylinux_2_28_x86_64
            system: linux-x86_64
            archive: tar.gz
            wheel-options: --compatibility manylinux_2_28
          - { runner: macos-latest, system: macos-arm64, archive: tar.gz }
          - { runner: windows-latest, system: windows-x86_64, archive: zip, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      NAME: crownhead-${{ github.ref_name }}-${{ matrix.system }}
      ARCHIVE: ${{ matrix.archive }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - name: Take the image's Python, and install rustup
        if: ${{ matrix.container }}
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp311-cp311/bin >>"$GITHUB_PATH"
      - name: Install the tools
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          rustup override set stable
          python -m pip install "maturin>=1.9.4,<2"
      - name: Check that the tag is the version
        run: |
          version=$(cargo pkgid --package crownhead | sed 's/.*@//')
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "The tag is $GITHUB_REF_NAME, but Cargo.toml has version $version." >&2
            exit 1
          fi
      - name: Build the programs
        run: |
          cargo build --release --locked --package crownhead --package crownhead-play --features crownhead-play/page
          mkdir -p dist "$NAME"
          cp "target/release/crownhead$SUFFIX" "target/release/crownhead-play$SUFFIX" "$NAME"
          cp -R README.md CHANGELOG.md LICENSE-* configs docs "$NAME"
          if [[ $ARCHIVE == zip ]]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Build the wheel
        run: maturin build --release --features page --out dist ${{ matrix.wheel-options }}
      - name: Try them
        run: |
          python scripts/install_check.py --installed "$NAME"
          python scripts/wheel_check.py dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
