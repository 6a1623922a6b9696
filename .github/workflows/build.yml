name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: All checks
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install 1.100 --profile minimal --component clippy,rustfmt && rustup default 1.100
      - name: Check
        # As root, the script installs sshd and creates a temporary user for it.
        run: sudo env "PATH=$PATH" "HOME=$HOME" .ci/run

  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: parlour-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked
      - name: Build
        run: cargo build --locked --release
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp -r README.md CHANGELOG.md LICENSE docs "$ARCHIVE"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/parlour.exe "$ARCHIVE"
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            cp target/release/parlour "$ARCHIVE"
            tar czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ARCHIVE }}
          path: dist/*
