# Builds each system's archive from a tag such as v2.0.0, and leaves them on a draft release.
# This file passes actionlint, but has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs on no glibc older than its own, so this is the oldest Ubuntu that Qt allows.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: packaging/linux-libraries.sh
      - run: uv sync --locked --group packaging
      - name: Check that the tag names this version
        run: uv run python -c "import hostconsole, sys; assert sys.argv[1] == 'v' + hostconsole.__version__" "$GITHUB_REF_NAME"
      - run: uv run --group packaging python packaging/build.py
      - name: Unpack the archive and start it
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} uv run --group packaging python packaging/smoke.py dist/hostconsole-*
      - name: Host games with real keys
        if: runner.os == 'Linux'
        run: xvfb-run -a packaging/drive.sh dist/hostconsole/hostconsole
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/hostconsole-*
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" hostconsole-* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
