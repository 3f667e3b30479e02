/** What a maintainer replaces when we cannot tell where they take skillgate from. */
export const UNKNOWN_ACTION = 'OWNER/skillgate@main';

export interface WorkflowPlan {
  /** As `uses` names it. */
  readonly action: string;
  /** The checked folder, from the top of the repository. */
  readonly root: string;
  /** The flags that run what is in the release gate. */
  readonly flags: readonly string[];
  readonly isOnline: boolean;
  readonly hasJudge: boolean;
}

/** A pull request's job holds no secret, so it runs for a fork too. */
export function workflowText({ action, root, flags, isOnline, hasJudge }: WorkflowPlan): string {
  const online = isOnline ? ['--online'] : [];
  const steps = (args: readonly string[]) => `    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Install Claude Code
        run: npm install --global @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code
      # The action installs the sandbox, bubblewrap.
      - uses: ${action}
        with:${root && `\n          root: ${JSON.stringify(root)}`}
          args: ${[...args, ...online].join(' ')}`;
  const base = 'origin/${{ github.base_ref }}';
  const key = '\n        env:\n          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}';
  return `name: skillgate

on:
  pull_request:
  push:
    tags: ['v*', '*--v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Needs no key, and fails on any new warning. If you raise versions only when you release, remove --release.
  change:
    if: github.event_name == 'pull_request'
${steps([...flags, '--new-since', base, '--release', base])}

  # Make the job that publishes need this one.
  release:
    if: github.event_name != 'pull_request'
${steps(['--all'])}${hasJudge ? key : ''}
`;
}
