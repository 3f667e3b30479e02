import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderReference } from '../../eval/lint/reference.ts';
import { RULES } from '../../eval/lint/rules/index.ts';
import { cli, projectRoot } from '../support/cli.ts';

test('docs/rules.md is current; `npm run docs` rewrites it', async () => {
  await expect(renderReference()).toMatchFileSnapshot(join(projectRoot, 'docs/rules.md'));
});

test('`rules` lists every rule with its severity', async () => {
  const { code, stdout } = await cli(['rules']);
  const listed = [...stdout.matchAll(/^ {2}(\S+) +([A-Z]+) +\S/gm)].map(([, id, severity]) => [
    id,
    severity.toLowerCase(),
  ]);
  expect([code, listed]).toEqual([0, RULES.map(({ id, severity }) => [id, severity])]);
});

test('`rules ID` shows a bad and a good example', async () => {
  expect((await cli(['rules', 'duplicate-key'])).stdout).toBe(`duplicate-key (WARNING)

In JSON and in front matter the last of two equal keys wins, and the first is lost without a word. Strict YAML loaders skip the file.

Bad:
  .claude-plugin/plugin.json
    { "name": "demo", "version": "1.1.0", "version": "1.0.0" }

Good:
  .claude-plugin/plugin.json
    { "name": "demo", "version": "1.1.0" }
`);
});

test('no rule calls Claude Code "the host"', () => {
  expect(RULES.filter(({ why }) => /\bthe host\b/i.test(why))).toEqual([]);
});

test('`rules ID --format json`', async () => {
  const { report } = await cli(['rules', 'broken-link', '--format', 'json']);
  expect(report.rules.map(Object.keys)).toEqual([['id', 'severity', 'why', 'bad', 'good']]);
});

test('an unknown id exits 2 with near ones', async () => {
  expect(await cli(['rules', 'broken-lnk'])).toMatchObject({
    code: 2,
    stderr: 'error: no rule is named "broken-lnk"; did you mean "broken-link"?\n',
  });
});
