name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: "10.0.x"
      - run: python run.py test
      - run: python run.py bundle
      # An artifact loses the permission to run, which an archive keeps.
      - run: tar -czf bundle.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: goap-editor-${{ matrix.system }}
          path: bundle.tar.gz
