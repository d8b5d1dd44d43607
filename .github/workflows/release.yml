name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup update stable --no-self-update
      - run: ./dev web
      - uses: actions/upload-artifact@v5
        with:
          name: web
          path: target/release/web
          if-no-files-found: error
      - uses: actions/upload-artifact@v5
        with:
          name: smoke
          path: .ci/release/smoke
          include-hidden-files: true
          if-no-files-found: error

  package:
    needs: web
    strategy:
      fail-fast: false
      matrix: &systems
        # A program needs at least the system that built it, so an older Linux serves more players.
        runner: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    env:
      # Otherwise players would have to install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: web
          path: target/web
      - run: rustup update stable --no-self-update
      - if: runner.os == 'Linux'
        run: BEATWRIGHT_WEB=target/web ./dev package
      - if: runner.os != 'Linux'
        run: |
          cargo build --release --workspace --locked
          python .ci/release/package.py target/release --web target/web --output target/dist
      - uses: actions/upload-artifact@v5
        with:
          name: release-${{ runner.os }}
          path: target/dist
          if-no-files-found: error

  # On new machines, which have never had the checkout.
  smoke:
    needs: package
    strategy:
      fail-fast: false
      matrix: *systems
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release-${{ runner.os }}
      - uses: actions/download-artifact@v5
        with:
          name: smoke
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends ./beatwright_*.deb libgl1-mesa-dri xauth xvfb
          xvfb-run -a bash smoke program /usr/bin/beatwright
          sudo apt-get remove --yes beatwright
          xvfb-run -a bash smoke deb beatwright_*.deb
          xvfb-run -a bash smoke archive beatwright-*
      - name: Install an OpenGL driver, which the Windows runner lacks
        if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v3
      - if: runner.os != 'Linux'
        run: bash smoke archive beatwright-*

  cargo-install:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup update stable --no-self-update
      - name: Allow the user namespace in which the checkout is hidden
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./dev smoke cargo

  publish:
    if: github.ref_type == 'tag'
    needs: [smoke, cargo-install]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum beatwright* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
