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
import { echo, withCases } from './support.ts';

const validate = new Ajv({ allowUnionTypes: true }).compile(reportSchema);

async function renderAll(args) {
  const cwd = writeFiles(withCases(echo('fine'), echo(AWKWARD, AWKWARD, { equals: 'other' }), echo('unrun')), {
    'modules/search/owner.txt': ['ada', 'lovelace.dev'].join('@'),
    'modules/search/logo.png': '\0',
  });
  const formats = Object.keys(reporters);
  await cli([...args, ...formats.flatMap((name) => ['--format', `${name}=out/${name}`])], { cwd });
  return Object.fromEntries(formats.map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')]));
}

test.each([
  ['cases run --max-cases 2', ['expected', 'beyond the limit'], 'tests="3" failures="1" errors="0" skipped="1"'],
  ['cases list --require-suites', ['search'], 'tests="1" failures="1" errors="0" skipped="0"'],
  ['scan-pii modules', ['owner.txt', 'logo.png'], 'tests="2" failures="1" errors="1" skipped="0"'],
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
