# Builds the wheel once, and runs the portable tests on it on each system. The whole suite needs
# Debian's fonts and programs, and is run by .ci/run.
name: Portable tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  wheel:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the wheel, by way of the sdist
        run: |
          python -m pip install build
          python -m build
      - uses: actions/upload-artifact@v5
        with:
          name: wheel
          path: dist/*.whl
          if-no-files-found: error

  test:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v6
        with:
          name: wheel
          path: dist
      - name: Install the wheel, with no compiler
        run: |
          python -m pip install --upgrade "pip>=25.1"
          python -m pip install --only-binary :all: -c requirements.lock --group portable dist/*.whl
      - name: Make a keychain, as the README does
        run: glyphcast sign "Olivia" --font Pacifico --size 18 --hole 4 -o keychain.3mf
      - name: Run the portable tests
        run: python -m pytest -q -n auto @tests/portable.txt
