# Publishes the site of a tag that has passed CI. The github-pages environment admits only the default branch.
# A workflow that follows another runs on that branch, where one started by the tag would not.
name: Site

on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || (github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push')
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: apt-get update && apt-get install -y clang llvm
      - run: micromamba create --yes --prefix /opt/binaryen --channel conda-forge binaryen
      - run: PATH=$PATH:/opt/binaryen/bin web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page_url }}
    steps:
      - id: site
        uses: actions/deploy-pages@v5
