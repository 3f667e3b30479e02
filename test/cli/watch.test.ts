import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { hook, skill } from '../../eval/lint/examples.ts';
import { cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { PAGE, pluginFolder } from '../support/lint.ts';

test('lints again on each save, outlives a broken config, and ends with the last verdict', async () => {
  const root = pluginFolder(skill());
  const stop = new AbortController();
  const running = cli(['--watch', '--format', 'json=report.json'], { cwd: root, signal: stop.signal });
  const reaches = (skills, exitCode) =>
    expect
      .poll(() => JSON.parse(readFileSync(join(root, 'report.json'), 'utf8')), { timeout: 30_000 })
      .toMatchObject({ exitCode, tier1: { checked: { skills } } });

  await reaches(1, 0);
  writeFiles(root, { 'skills/tag/SKILL.md': PAGE });
  await reaches(2, 0);
  writeFiles(root, { 'config.json': '{ "judge_models": ' });
  await expect.poll(() => running.output.stderr, { timeout: 30_000 }).toContain('error: config.json:1');
  writeFiles(root, { 'config.json': {}, 'skills/tag/SKILL.md': `\n${PAGE}` });
  await reaches(2, 1);
  stop.abort();
  expect((await running).code).toBe(1);
});

test('with --fix, the first run reports what is left after its fixes', async () => {
  const root = pluginFolder({ ...hook('sh "${CLAUDE_PLUGIN_ROOT}/Run.sh"'), 'run.sh': 'true\n' });
  const { code, report } = await cli(['--watch', '--fix', '--format=json'], { cwd: root, signal: AbortSignal.abort() });
  expect([code, report.tier1.fixes.length, report.tier1.findings]).toEqual([0, 1, []]);
});

test.each([['--all'], ['--tier=2'], ['--update-known']])('does not go with %s', async (flag) => {
  expect(await cli(['--watch', flag], { cwd: pluginFolder({}) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--watch'),
  });
});

test('sees a new run bit, a script that git ignores and a config elsewhere, when the root is a link', async () => {
  const root = pluginFolder({
    ...hook({ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/made/x.sh"' }),
    '.gitignore': 'made/\n',
    'made/x.sh (no run bit)': '#!/bin/sh\necho ok\n',
  });
  const cwd = folder({ link: `-> ${commitAll(root)}`, 'own.json': {} });
  const stop = new AbortController();
  const running = cli(['--watch', '--root=link', '--config=own.json', '--format=json=link/out.json'], {
    cwd,
    signal: stop.signal,
  });
  const reaches = (counts) =>
    expect
      .poll(() => JSON.parse(readFileSync(join(root, 'out.json'), 'utf8')).tier1.counts, { timeout: 30_000 })
      .toMatchObject(counts);

  await reaches({ critical: 1 });
  chmodSync(join(root, 'made/x.sh'), 0o755);
  await reaches({ critical: 0 });
  writeFiles(root, { 'made/x.sh': '#!/bin/sh\nif\n' });
  await reaches({ critical: 1 });
  writeFiles(cwd, { 'own.json': { ignore: ['made'] } });
  await reaches({ critical: 0 });

  // Writing the report starts no run.
  await setTimeout(400);
  const { stderr } = running.output;
  await setTimeout(400);
  stop.abort();
  expect((await running).stderr).toBe(stderr);
});
