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
      # Debian 12's own are too old.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: --channel conda-forge gcc=16 gxx=16 cmake=4.4
          init-shell: none
      - name: Build
        run: |
          tools=$MAMBA_ROOT_PREFIX/envs/tools/bin
          echo "$tools" >>"$GITHUB_PATH"
          PATH=$tools:$PATH CC="gcc --sysroot=/" CXX="g++ --sysroot=/" scripts/build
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
