name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # The release script builds and tests the Linux command and wheel, the Windows command and the
  # playground.
  linux:
    runs-on: ubuntu-latest
    # The scripts install Debian's browsers. Ubuntu has those only as snaps.
    container:
      image: rust:1-bookworm
      # Wine runs without address randomisation, which the default seccomp profile refuses.
      options: --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/release dist
      - uses: actions/upload-artifact@v4
        with: { name: dist-linux, path: dist }

  # These wheels let pip install slidegraph without Rust. Each wheel holds the command too.
  wheel:
    strategy:
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: pip wheel --no-deps --wheel-dir dist .
      - run: pip install dist/*.whl
      - name: Run the command and the module once
        run: |
          test "$(slidegraph examples/boards/small.txt)" = 64
          python -c 'import slidegraph; assert slidegraph.solve([[2, 2], [4, 0]]).max_tile == 8'
      - if: runner.os == 'macOS'
        run: cp "$(command -v slidegraph)" "dist/slidegraph-macos-$(uname -m)"
      - uses: actions/upload-artifact@v4
        with: { name: "dist-${{ matrix.os }}", path: dist }

  publish:
    needs: [linux, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: dist-*, merge-multiple: true }
      - run: sha256sum slidegraph* index.html >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}

  # The github-pages environment refuses tags until a setting allows them (see docs/contributing.md).
  # The playground has its own job so that such a refusal cannot stop the release.
  playground:
    needs: publish
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      id-token: write
      pages: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: dist-linux, path: dist }
      - run: mkdir site && cp dist/index.html site
      - uses: actions/upload-pages-artifact@v3
        with: { path: site }
      - uses: actions/deploy-pages@v4
