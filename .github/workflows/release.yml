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
          # The programs run on any Linux whose C library is as new as the builder's.
          - { runner: ubuntu-22.04, system: linux-x86_64, archive: tar.gz }
          - { runner: macos-latest, system: macos-arm64, archive: tar.gz }
          - { runner: windows-latest, system: windows-x86_64, archive: zip, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: crownhead-${{ github.ref_name }}-${{ matrix.system }}
      ARCHIVE: ${{ matrix.archive }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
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
          cp -R README.md LICENSE-* configs docs "$NAME"
          if [[ $ARCHIVE == zip ]]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Build the wheel
        run: maturin build --release --features page --out dist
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
