# Builds wheels and binaries for a tag, and attaches them to a draft release. It publishes to no package index.
#
# THIS WORKFLOW HAS NOT BEEN RUN. It has only been checked with actionlint.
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
          # Zig links against an old glibc, so that the wheel and the binary serve older systems.
          - { os: ubuntu-24.04, name: linux-x86_64, arch: x86_64, options: --zig --compatibility manylinux_2_28 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, arch: aarch64, options: --zig --compatibility manylinux_2_28 }
          - { os: macos-latest, name: macos-arm64, options: "" }
          - { os: windows-latest, name: windows-x86_64, options: "" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update --no-self-update stable && rustup default stable
      - run: pip install 'maturin[zig]>=1.9.4,<2'
      - name: Build the wheel
        run: python scripts/wheel ${{ matrix.options }}
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          ninefold check data/hard.txt
          python -c "import ninefold; assert set(ninefold.read('data/hard.txt', arrays=True)['status']) == {'unique'}"
      - name: Build and try the binary
        run: |
          folder=ninefold-${{ matrix.name }}
          if [ "$RUNNER_OS" = Linux ]; then
            target=${{ matrix.arch }}-unknown-linux-gnu
            pip install cargo-zigbuild
            cargo zigbuild --locked --release --target "$target.2.28"
            install -D "target/$target/release/ninefold" "$folder/bin/ninefold"
          else
            cargo install --locked --path . --root "$folder" --no-track
          fi
          "$folder/bin/ninefold" check data/hard.txt
          cp README.md LICENSE LICENSE-THIRD-PARTY "$folder"
          tar -czf "dist/$folder.tar.gz" "$folder"
      - name: Build the source distribution
        if: matrix.name == 'linux-x86_64'
        run: rm LICENSE-THIRD-PARTY && maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
