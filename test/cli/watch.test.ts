import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skill } from '../../eval/lint/examples.ts';
import { cli } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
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

test.each([['--all'], ['--tier=2'], ['--update-known']])('does not go with %s', async (flag) => {
  expect(await cli(['--watch', flag], { cwd: pluginFolder({}) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--watch'),
  });
});
