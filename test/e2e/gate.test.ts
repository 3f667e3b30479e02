import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { soundPlugin } from '../plugin/fixtures.ts';
import { builtCli, projectRoot, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { claudeBinary } from '../support/host.ts';
import { hook } from '../support/probe.ts';

const page = readFileSync(join(projectRoot, 'docs/gate.md'), 'utf8');
const blocksOf = (language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm'))].map(([, text]) => text);

test("the manual's walk-through goes from no config to red, and to green", async () => {
  const guard = hook('sh "${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh"', 'PreToolUse', 'Bash');
  const cwd = commitAll(folder({ ...soundPlugin, ...guard, 'hooks/guard.sh': blocksOf('bash')[0] }));
  const bin = folder({ skillgate: `#!/bin/sh\nexec "${process.execPath}" "${builtCli}" "$@"\n` });
  const HOME = folder({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  const env = { HOME, PATH: [bin, dirname(claudeBinary), process.env.PATH].join(':') };
  const steps = blocksOf('text').join('').split(/^\$ /m).slice(1);
  expect(steps).toHaveLength(7);
  for (const step of steps) {
    const [command, ...shown] = step.trimEnd().split('\n');
    const { code, stderr } = await start('sh', ['-c', command], { cwd, env });
    for (const line of shown) expect(stderr).toContain(line);
    expect(code, stderr).toBe(Number(/\(exit (\d)\)/.exec(step)?.[1] ?? 0));
  }
});
