import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';
import { matchesIn } from '../../../eval/lint/body-text.ts';
import { sourceOf } from '../../../eval/source/source-file.ts';

test('each field of an awk program', async () => {
  const files = { 'commands/go.md': "```sh\ngit tag | awk -F'/' '{print $2, $1}'\n```\n" };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:2:29 warning accidental-argument: "$2" in an awk program is replaced by argument 3 when one is given',
    'commands/go.md:2:33 warning accidental-argument: "$1" in an awk program is replaced by argument 2 when one is given',
  ]);
});

test('an awk program on several lines', async () => {
  const files = { [SKILL]: described('', "```sh\nawk '\n  { print $0 }\n'\n```") };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:6:11 warning accidental-argument: "$0" in an awk program is replaced by argument 1 when one is given',
  ]);
});

test('a price', async () => {
  const files = { [SKILL]: described('', 'Each run costs about $0/month.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:22 warning accidental-argument: "$0" in a price is replaced by argument 1 when one is given',
  ]);
});

test('a shell function, though arguments are declared', async () => {
  const files = { [SKILL]: described('argument-hint: <tag> <branch>', '```sh\ntag() {\n  echo "$1"\n}\ntag $0\n```') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:7:9 warning accidental-argument: "$1" in a shell function is replaced by argument 2 when one is given',
  ]);
});

test('a script', async () => {
  const files = { [SKILL]: described('', '~~~sh\n#!/bin/sh\necho "$1"\n~~~') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:6:7 warning accidental-argument: "$1" in a script is replaced by argument 2 when one is given',
  ]);
});

test('a query', async () => {
  const files = { [SKILL]: described('', 'Run `SELECT 1 FROM t WHERE id = $1`.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:33 info accidental-argument: "$1" in an SQL query is replaced by argument 2 when one is given',
  ]);
});

test('a replacement', async () => {
  const files = { [SKILL]: described('', "Call `tag.replace(/v(.*)/, '$1')`.") };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:29 warning accidental-argument: "$1" in a replacement pattern is replaced by argument 2 when one is given',
  ]);
});

test('a place that few calls reach', async () => {
  const files = { [SKILL]: described('', 'It is $9/month.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:7 info accidental-argument: "$9" in a price is replaced by argument 10 when one is given',
  ]);
});

test('clean: arguments that are meant', async () => {
  const files = {
    [SKILL]: described('', "Tag $0. Write to out/$1/MAP.md.\n\n```sh\n#!/bin/sh\n```\n\nThen awk '{print}' '$2'."),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('clean: escaped, too high to reach, or in an agent', async () => {
  const files = {
    [SKILL]: described('', "awk '{print \\$1}' costs $150, $2M, $0.10, $2.5B or $1,000."),
    'agents/a.md': described('', "awk '{print $1}'"),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['Pay $1,5.', 'warning', 'a price'],
  ['Pay $1-3.', 'warning', 'a price'],
  ['In $1 and out $15.', 'warning', 'a price'],
  ["Run `perl -ne 'print $1'`.", 'warning', 'a Perl program'],
  ['```perl\nreturn $1;\n```', 'info', 'a code sample'],
])('%j is a %s about %s', async (body, severity, partOf) => {
  const { findings } = await lintPlugin({ [SKILL]: described('', body) });
  expect(findings).toMatchObject([{ severity, message: expect.stringContaining(partOf) }]);
});

test.each([
  ['', 'info'],
  ['argument-hint: <tag> <branch>', 'warning'],
])('in a long text with the fields %j it is %s', async (fields, severity) => {
  const body = `${'Tag it. '.repeat(600)}\nRun \`awk '{print $1}'\`.`;
  expect(await severitiesOf({ [SKILL]: described(fields, body) })).toEqual([`${severity} accidental-argument`]);
});

test('a cell of a spreadsheet is no skipped argument', async () => {
  expect(await severitiesOf({ [SKILL]: described('argument-hint: <tag> <branch>', 'Read $B$1.') })).toEqual([
    'info accidental-argument',
  ]);
});

test('a script that is handed to the shell', async () => {
  const body = `Run \`find . -exec sh -c 'wc "$1"' _ {} +\`.`;
  expect(await severitiesOf({ [SKILL]: described('argument-hint: <tag> <branch>', body) })).toEqual([
    'warning accidental-argument',
  ]);
});

test.each([
  ['<tag>', 'info'],
  ['<major | minor>', 'info'],
  ['<tag> <branch>', 'warning'],
  ['<description>', 'warning'],
])('with the hint %j, $1 is %s', async (text, severity) => {
  const files = { [SKILL]: described(`argument-hint: ${text}`, "Run `awk '{print $1}'`.") };
  expect(await severitiesOf(files)).toEqual([`${severity} accidental-argument`]);
});

test('a price is known by the words before it', async () => {
  const { findings } = await lintPlugin(skillBody('Use $ARGUMENTS. A seat costs $5 at most.'));
  expect(findings).toMatchObject([{ rule: 'accidental-argument', message: expect.stringContaining('a price') }]);
});

test('a price in a command that asks for no arguments is INFO', async () => {
  expect(await severitiesOf({ 'commands/go.md': 'It costs $1/month.\n' })).toEqual(['info accidental-argument']);
});

test("only a file's first 500 matches are looked at", () => {
  const file = sourceOf('a.md', 'It costs $5.\n'.repeat(600));
  expect([...matchesIn(file, 0, /\$\d/g)]).toHaveLength(500);
});
