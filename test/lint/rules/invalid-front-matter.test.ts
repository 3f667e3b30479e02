import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

test('an unclosed quote', async () => {
  const files = { [SKILL]: markdown('description: "Ships a release.\nmodel: sonnet') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:14 critical invalid-front-matter: invalid YAML: a quote is not closed; every field is lost',
  ]);
});

test('text after a closing quote', async () => {
  const files = { [SKILL]: markdown('description: "Ship" a release.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:21 critical invalid-front-matter: invalid YAML: text follows a closing quote or bracket; every field is lost',
  ]);
});

test('unindented example lines in an agent', async () => {
  const files = {
    'agents/a.md': markdown('description: Reviews.\n<example>\nuser: review this\n</example>\ntools: Read'),
  };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:1 critical invalid-front-matter: invalid YAML: this line is neither "key: value" nor indented under a key; every field is lost, and with them any limit on its tools',
  ]);
});

test('a colon on a continuation line', async () => {
  const files = { [SKILL]: markdown('description: Ships a release.\n  Use when: asked.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:11 critical invalid-front-matter: invalid YAML: a colon inside an unquoted value starts a new key; every field is lost',
  ]);
});

test('no space after the colon', async () => {
  const files = { [SKILL]: markdown('description:Ships') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:1 critical invalid-front-matter: invalid YAML: expected "key: value" lines, but found plain text; every field is lost',
  ]);
});

test('a list in place of fields', async () => {
  const files = { 'output-styles/terse.md': markdown('- terse') };
  expect(await findingsOf(files)).toEqual([
    'output-styles/terse.md:2:1 critical invalid-front-matter: invalid YAML: expected "key: value" lines, but found a list; every field is lost',
  ]);
});

test('an unquoted glob in a list', async () => {
  const files = { [SKILL]: described('paths:\n  - *.ts') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:5 critical invalid-front-matter: invalid YAML: "*.ts" is read as an alias, which has no anchor; every field is lost',
  ]);
});

test('a block beside a value that needs repair', async () => {
  const files = { [SKILL]: markdown('description: >\n  Ships.\nargument-hint: [a] [b]') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:20 critical invalid-front-matter: invalid YAML: text follows a closing quote or bracket; every field is lost',
  ]);
});

test('a value that the host repairs only with LF line ends', async () => {
  const files = { [SKILL]: described('argument-hint: [a] <b>').replaceAll('\n', '\r\n') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:20 critical invalid-front-matter: invalid YAML: text follows a closing quote or bracket; every field is lost',
  ]);
});

test('a missing closing fence, with a table in the body', async () => {
  const files = { [SKILL]: '---\ndescription: Ships.\n\nTag it.\n\n| a |\n|---|\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:1 critical invalid-front-matter: invalid YAML: this line is neither "key: value" nor indented under a key; every field is lost',
  ]);
});

test('clean: blocks, anchors and lists on several lines', async () => {
  const files = {
    [SKILL]: markdown('description: &d >-\n  Ships: a release.\nwhen_to_use: *d\nallowed-tools: [\n  Read,\n  Grep\n]'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test.each([':\u00a0', '\uff1a'])('names a lookalike after the key, case %#', async (separator) => {
  const { findings } = await lintPlugin({ [SKILL]: markdown(`name: ship\ndescription${separator}Ships.`) });
  expect(findings).toMatchObject([{ line: 3, help: expect.stringContaining('plain colon and a plain space') }]);
});

test.each([
  ["description: 'Ships.\nmodel: sonnet", 'close it at the end of the value'],
  ['description:Ships\nmodel: sonnet', 'put a space after the colon'],
  ['description: Ships.\n  Use when: asked.', 'quote the whole value, or indent it under "key: |"'],
])('gives the step that fits %j', async (fields, help) => {
  expect((await lintPlugin({ [SKILL]: markdown(fields) })).findings).toMatchObject([{ help }]);
});
