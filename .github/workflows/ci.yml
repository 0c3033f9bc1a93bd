name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    # The scripts use Debian's names for packages.
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y clang llvm gcc-mingw-w64-x86-64 nsis zip
      - run: packaging/build linux windows
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux-windows
          path: target/packages
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  macos:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && packaging/build macos
      - uses: actions/upload-artifact@v4
        with:
          name: packages-macos
          path: target/packages

  publish:
    needs: [build, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
          path: packages
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - id: site
        uses: actions/deploy-pages@v4
