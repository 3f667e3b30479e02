# A judge can drift while the repository stands still, so this checks it each week.
# Replace OWNER/skillgate@main with the repository that you take skillgate from, pinned to a commit.
name: Judge drift

on:
  schedule:
    - cron: '17 6 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - id: skillgate
        uses: OWNER/skillgate@main
        with:
          # A new seed draws other samples each week. The report gives the seed, for repeating a run.
          args: --tier 2 --seed ${{ github.run_number }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - name: Keep the reports
        if: ${{ !cancelled() && steps.skillgate.outputs.reports }}
        uses: actions/upload-artifact@v4
        with:
          name: skillgate
          path: ${{ steps.skillgate.outputs.reports }}
