# Tests and builds on each system. For a version tag, it also drafts a release that holds the builds.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: linux
            runner: ubuntu-latest
            targets: x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
            module: linux-x86_64/lua51/?.so
          - system: macos
            runner: macos-latest
            targets: x86_64-apple-darwin aarch64-apple-darwin
            module: macos-universal/lua51/?.dylib
          - system: windows
            runner: windows-latest
            targets: x86_64-pc-windows-msvc
            module: windows-x86_64/lua51/?.dll
            # The Lua specs compile their own interpreters, which they cannot do on Windows.
            tests: --lib --bins --test program
    runs-on: ${{ matrix.runner }}
    env:
      NAME: behavior_tree-${{ matrix.system }}
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup target add ${{ matrix.targets }}

      - if: matrix.system == 'linux'
        uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: matrix.system == 'linux'
        run: |
          pip install -r .ci/release-tools.txt
          sudo apt-get update
          sudo apt-get install --yes luajit
      - if: matrix.system == 'macos'
        run: brew install luajit
      - if: matrix.system == 'windows'
        run: /c/msys64/usr/bin/pacman --sync --refresh --noconfirm mingw-w64-x86_64-luajit

      - name: Test
        run: cargo test --locked ${{ matrix.tests }}
      - name: Build
        run: .ci/release "$NAME"
      - name: Play the harvest with the built module, and check its trees with the built program
        env:
          MODULE: ${{ matrix.module }}
        run: |
          PATH=$PATH:/c/msys64/mingw64/bin LUA_CPATH=$NAME/$MODULE luajit examples/harvest/terminal.lua --verify
          "$NAME/${MODULE%%/*}/behavior-tree" check examples/harvest/trees

      # An artifact alone would lose the program's permission to run.
      - run: tar --create --gzip --file "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: ${{ env.NAME }}.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz SHA256SUMS
