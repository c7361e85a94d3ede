name: Checks and bundles

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # pip clones this clone
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs on systems no older than the one that built it.
          - os: ubuntu-22.04
            try: dist/odd-tracker/odd-tracker --window
          - os: windows-latest
            try: dist/odd-tracker/odd-tracker.exe
          - os: macos-latest
            try: dist/odd-tracker/odd-tracker.app/Contents/MacOS/odd-tracker
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          grep -v '^#' packaging/debian-packages.txt | xargs sudo apt-get install -y
      - run: python run.py bundle
      - run: python packaging/try_installed.py ${{ matrix.try }}
      - uses: actions/upload-artifact@v4
        with:
          name: odd-tracker-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
      - run: python run.py test
