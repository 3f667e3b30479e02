name: skillgate
description: Lints a Claude Code plugin, runs it in a sandbox and checks its LLM judge for drift, with annotations and a job summary.
branding:
  icon: check-circle
  color: green

inputs:
  root:
    description: The folder to work on.
    default: .
  args:
    description: More arguments for skillgate, such as "--all --fail-on critical". Split at white space; never expanded.
    default: ''

outputs:
  exit-code:
    description: The exit code of skillgate. The step fails unless it is 0.
    value: ${{ steps.run.outputs.exit-code }}
  reports:
    description: The folder that holds report.json, report.sarif, report.xml and report.html. Empty if the run was refused.
    value: ${{ steps.run.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Build skillgate
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm run -s setup

    # The release check needs the history, and a checkout is shallow by default. skillgate says so if this fails.
    - name: Fetch the history
      if: contains(inputs.args, '--release') || contains(inputs.args, '--all')
      shell: bash
      env:
        ROOT: ${{ inputs.root }}
      run: |
        if [ "$(git -C "${ROOT:-.}" rev-parse --is-shallow-repository 2>/dev/null)" = true ]; then
          git -C "${ROOT:-.}" fetch --quiet --unshallow --tags || echo "Could not fetch the history."
        fi

    # skillgate runs none of the plugin's code, and says why, if this fails.
    - name: Set up the sandbox
      if: runner.os == 'Linux' && (contains(inputs.args, '--probe') || contains(inputs.args, 'cases') || contains(inputs.args, '--all'))
      shell: bash
      run: |
        as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi; }
        command -v bwrap >/dev/null ||
          { as_root apt-get update -qq && as_root apt-get install -y -qq bubblewrap; } ||
          echo "Could not install bubblewrap."
        # Ubuntu 24.04 lets no ordinary user make a namespace.
        bwrap --unshare-all --ro-bind / / true 2>/dev/null ||
          as_root sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 ||
          echo "Could not allow user namespaces."

    - name: Run skillgate
      id: run
      shell: bash
      env:
        ROOT: ${{ inputs.root }}
        ARGS: ${{ inputs.args }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/skillgate.XXXXXX")
        read -r -d '' -a args <<< "$ARGS" || true
        # The default is left out, since a folder among the arguments cannot stand beside --root.
        if [ "${ROOT:-.}" != . ]; then args+=("--root=$ROOT"); fi

        # The console report quotes the plugin's files, and the runner must not read commands in them.
        token=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$token"
        code=0
        node "$GITHUB_ACTION_PATH/dist/skillgate.cjs" ${args[@]+"${args[@]}"} \
          --format json="$reports/report.json" --format sarif="$reports/report.sarif" \
          --format junit="$reports/report.xml" --format html="$reports/report.html" \
          --format markdown="$reports/report.md" --format github="$reports/annotations.txt" 2>&1 || code=$?
        echo "::$token::"

        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ -f "$reports/annotations.txt" ]; then
          cat "$reports/annotations.txt"
          cat "$reports/report.md" >> "$GITHUB_STEP_SUMMARY"
          echo "reports=$reports" >> "$GITHUB_OUTPUT"
        elif [ "$code" -ne 0 ]; then
          echo "::error title=skillgate::No verdict: skillgate did not run. The log gives the cause."
        fi
        exit "$code"
