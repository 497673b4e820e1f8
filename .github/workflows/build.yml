name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - name: Allow the network tests their own namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: scripts/test
      - name: Play a round in the real window
        if: runner.os != 'Linux' && !cancelled()
        run: |
          cargo build --locked --features dev
          python -m pip install pillow pynput
          python scripts/window_round.py target/debug/doudizhu target/window
      - uses: actions/upload-artifact@v4
        if: runner.os != 'Linux' && !cancelled()
        with:
          name: window-${{ runner.os }}
          path: target/window

  pack:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - system: ubuntu-latest
            script: scripts/packaging/old-linux
          - system: windows-latest
            script: scripts/setup && python scripts/release.py
          - system: macos-latest
            script: scripts/setup && python3 scripts/release.py
    runs-on: ${{ matrix.system }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - run: ${{ matrix.script }}
      - run: pipx run maturin build --release --out target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ runner.os }}
          path: |
            target/dist/doudizhu-*.zip
            target/dist/doudizhu-*.tar.gz
            target/dist/doudizhu-*.whl
          if-no-files-found: error

  publish:
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" doudizhu-* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
