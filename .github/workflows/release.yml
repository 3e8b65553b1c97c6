name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/release dist
      - uses: actions/upload-artifact@v4
        with: { name: dist-linux, path: dist }
      - run: mkdir site && cp dist/index.html site
      - uses: actions/upload-pages-artifact@v3
        with: { path: site }

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --locked --release
      - run: mkdir dist && cp target/release/slidegraph dist/slidegraph-macos-arm64
      - uses: actions/upload-artifact@v4
        with: { name: dist-macos, path: dist }

  publish:
    needs: [linux, macos]
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      contents: write
      id-token: write
      pages: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: dist-*, merge-multiple: true }
      - run: sha256sum slidegraph-macos-arm64 >>SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/deploy-pages@v4
