# Lints and probes every pull request and checks that users will get it, for free. Runs the whole gate before a release.
# Once you have cases, add --cases to the first job.
# Replace OWNER/skillgate@main with the repository that you take skillgate from, pinned to a commit.
name: Release gate

on:
  pull_request:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  lint:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      # The upload needs this in a private repository.
      actions: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: npm install --global @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code
      - id: skillgate
        uses: OWNER/skillgate@main
        with:
          args: --probe --release origin/${{ github.base_ref }} --fail-on critical
      - name: Upload to code scanning
        if: ${{ !cancelled() && steps.skillgate.outputs.reports }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.skillgate.outputs.reports }}/report.sarif

  # Make the job that publishes need this one. With rubrics and no key it fails, so a release cannot pass unscored.
  gate:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: npm install --global @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code
      - id: skillgate
        uses: OWNER/skillgate@main
        with:
          args: --all --fail-on critical
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - name: Keep the reports
        if: ${{ !cancelled() && steps.skillgate.outputs.reports }}
        uses: actions/upload-artifact@v4
        with:
          name: skillgate
          path: ${{ steps.skillgate.outputs.reports }}
