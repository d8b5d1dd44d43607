name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  build:
    strategy:
      matrix:
        include:
          # A library needs at least the system that built it, so an older Linux serves more players.
          - { runner: ubuntu-22.04, platform: linux-x86_64, library: libmy_plugin.so }
          - { runner: windows-latest, platform: windows-x86_64, library: my_plugin.dll }
          - { runner: macos-latest, platform: macos-aarch64, library: libmy_plugin.dylib }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo test
      - run: cargo build --release
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.platform }}
          path: target/release/${{ matrix.library }}
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: libraries
      - run: bash .github/bundle.sh
      - uses: actions/upload-artifact@v5
        with:
          name: bundle
          path: dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
