import Ajv from 'ajv';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { reporters } from '../../eval/reporters/registry.ts';
import reportSchema from '../../schemas/report.schema.json' with { type: 'json' };
import { AWKWARD } from '../reporters/reports.ts';
import { cli } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { echo, run, startService, withCases } from './support.ts';

const validate = new Ajv({ allowUnionTypes: true }).compile(reportSchema);

async function renderAll(args) {
  const cwd = writeFiles(withCases(echo('fine'), echo(AWKWARD, AWKWARD, { equals: 'other' }), echo('unrun')), {
    'modules/search/owner.txt': ['ada', 'lovelace.dev'].join('@'),
    'modules/search/people.xlsx': '\0',
  });
  const formats = Object.keys(reporters);
  await cli([...args, ...formats.flatMap((name) => ['--format', `${name}=out/${name}`])], { cwd });
  return Object.fromEntries(formats.map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')]));
}

test.each([
  [
    'cases run --target echo --max-cases 2',
    ['expected', 'beyond the limit'],
    'tests="3" failures="1" errors="0" skipped="1"',
  ],
  ['cases list --require-suites', ['search'], 'tests="1" failures="1" errors="0" skipped="0"'],
  ['scan-pii modules', ['owner.txt', 'people.xlsx'], 'tests="2" failures="1" errors="1" skipped="0"'],
])('every format renders %s, and text stays text', async (line, parts, counts) => {
  const written = await renderAll(line.split(' '));
  for (const [format, text] of Object.entries(written)) {
    for (const part of parts) expect(text, format).toContain(part);
    expect(text, format).not.toMatch(/undefined|NaN|\[object|lovelace|^::error::i/m);
    expect(text, format).not.toContain('\u001b');
  }
  expect(validate(JSON.parse(written.json)) || validate.errors).toBe(true);
  expect(written.html + written.markdown).not.toContain('<img');
  expect(written.junit).toContain(counts);
  expect(() => new SaxesParser().write(written.junit).close()).not.toThrow();
});

test('a rate that leaves checks out says so, and the page gives the place of each case', async () => {
  const check = { judge: 'deterministic', kind: 'not_empty' };
  const checks = [
    { id: 'a', target: '/a', ...check },
    { id: 'b', target: '/b', severity: 'info', ...check },
  ];
  const cwd = writeFiles(withCases(echo('fine')), {
    'd.json': { a: 1 },
    '__tests__/d.eval.yaml': { module: 'm', checks },
  });
  const { stdout, stderr } = await cli(['cases', 'run', '--format', 'console', '--format', 'html'], { cwd });
  for (const text of [stdout, stderr]) {
    expect(text).toContain('Pass rate (critical)');
    expect(text).toContain('pass rate 100% of the critical checks');
  }
  expect(stdout).toContain('evals/datasets/a.jsonl:1');
});

test('every format says that the echo target tested nothing, even with --quiet', async () => {
  const cwd = withCases(echo('a'));
  const formats = Object.keys(reporters);
  await cli(['cases', 'run', '--quiet', ...formats.flatMap((name) => ['--format', `${name}=${name}`])], { cwd });
  for (const file of [...formats, '.evals/last-run.jsonl'])
    expect(readFileSync(join(cwd, file), 'utf8'), file).toContain('no model or service was tested');
  expect((await run(cwd, (await startService()).flags)).cases.notice).toBeUndefined();
});
