name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install GCC 16 and CMake 4.4
        run: scripts/install-compilers /opt/tools && echo /opt/tools/bin >>"$GITHUB_PATH"
      - name: Build
        run: scripts/install-packages test && scripts/build
      - uses: actions/cache/restore@v4
        with:
          path: history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - name: Gate
        run: build/bin/assay nightly --out night --time 30m --history history --min-score 90 >night.log
      - name: Report
        if: always()
        run: |
          cat night/summary.md >>"$GITHUB_STEP_SUMMARY"
          cat night/annotations.txt
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: night
          path: |
            night
            night.log
