name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - name: Lint, test and judge the bundled problem
        shell: bash -el {0}
        run: .ci/run

  judge:
    strategy:
      matrix:
        runner: [ubuntu-22.04, ubuntu-24.04]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          artifact-name: reports-${{ matrix.runner }}
