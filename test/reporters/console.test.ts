import { expect, test } from 'vitest';
import { assembleReport } from '../../eval/core/report.ts';
import { AWKWARD, finding, lint, render, warning } from './reports.ts';

const print = (findings, { overrides, ...options } = {}) =>
  render('console', assembleReport({ tier1: lint(findings, overrides) }), options);

const info = warning({ severity: 'info', rule: 'vague-description', excerpt: undefined });

test('findings are grouped by file, CRITICAL last, each with its help and a frame', async () => {
  expect(await print([finding(), warning({ fixable: true }), info], { overrides: { known: 2, suppressed: 1 } })).toBe(
    `skills/ship/SKILL.md:3:14 WARNING description has 1,210 characters; the limit is 1,024 [long-description]
  help: move the detail into the skill body
     3 | description: Ships a release
       |              ^^^^^

hooks/hooks.json:7:14 CRITICAL hook script "gone.sh" does not exist [missing-hook-script]
  help: add the file or correct the path
     7 |   "command": "./gone.sh"
       |              ^^^^^^^^^^^

Tier 1: 1 CRITICAL, 1 WARNING, 1 INFO, 2 known, 1 suppressed
Checked 1 plugin, 2 skills
1 finding has a fix; try --fix

Result: Failed in Tier 1 (exit 1)
`,
  );
});

test('quiet keeps CRITICAL findings, skipped checks and the counts', async () => {
  const overrides = { skipped: [{ file: 'a.py', reason: 'no Python' }] };
  expect(await print([finding(), warning()], { detail: 'quiet', overrides })).toBe(
    `hooks/hooks.json:7:14 CRITICAL hook script "gone.sh" does not exist [missing-hook-script]
  help: add the file or correct the path

SKIPPED a.py: no Python

Tier 1: 1 CRITICAL, 1 WARNING, 1 skipped
Checked 1 plugin, 2 skills

Result: Failed in Tier 1 (exit 1)
`,
  );
});

test('verbose lists INFO', async () => {
  expect(await print([info], { detail: 'verbose' })).toMatch(/^skills\/ship\/SKILL.md:3:14 INFO /);
});

test.each([
  ['wide characters', { text: '日本😀e\u0301x', column: 1 }, 7, 7],
  ['a tab and an escape', { text: '\t\u001bx', column: 1 }, 3, 7],
  ['part of a long line', { text: 'abx', column: 100 }, 102, 3],
])('the caret allows for %s', async (_, excerpt, column, width) => {
  expect((await print([finding({ excerpt, column, endColumn: column + 1 })])).split('\n')[3]).toBe(
    `       | ${' '.repeat(width)}^`,
  );
});

test.each([
  ['wide characters', { endColumn: 5 }, '^^^^'],
  ['no text', { endColumn: 3 }, '^'],
  ['more than the frame shows', { endColumn: 300 }, '^^^^^^^'],
  ['several lines', { endLine: 9, endColumn: 2 }, '^^^^^^^ to line 9'],
])('the frame underlines a range of %s', async (_, end, underline) => {
  const marked = finding({ excerpt: { text: 'a 日本 bc', column: 1 }, column: 3, ...end });
  expect((await print([marked])).split('\n')[3]).toBe(`       |   ${underline}`);
});

const many = (count, make) =>
  Array.from({ length: count }, (_, i) => make({ file: `${i}.md`, message: `number ${i}` }));

test('a repeated finding is folded, unless verbose', async () => {
  const text = await print(many(9, warning));
  expect(text.match(/help:/g)).toHaveLength(3);
  expect(text).toContain('6 more WARNING [long-description]; --verbose lists them\n  3.md:3:14\n  4.md:3:14\n');
  expect(text).toContain('9 WARNING');
  expect((await print(many(9, warning), { detail: 'verbose' })).match(/help:/g)).toHaveLength(9);
});

test('a few repeats, or CRITICAL findings that differ, are not folded', async () => {
  expect((await print(many(4, warning))).match(/help:/g)).toHaveLength(4);
  expect((await print(many(9, finding))).match(/help:/g)).toHaveLength(9);
});

test('a previewed fix shows its diff, and a written one its name', async () => {
  const fix = { file: 'a.md', rules: ['r', 'r'], diff: '-a\r\n+b\n' };
  expect(await print([], { overrides: { fixes: [{ ...fix, written: false }] } })).toMatch(
    /^WOULD FIX a\.md \[r]\n-a\^M\n\+b\n\n[^]*Would fix 2 findings in 1 file\n\nResult/,
  );
  expect(await print([], { overrides: { fixes: [{ ...fix, written: true }] } })).toMatch(
    /^FIXED a\.md \[r]\n\n[^]*Fixed 2 findings in 1 file\n\nResult/,
  );
  expect(await print([], { overrides: { fixes: [] } })).toContain('Nothing to fix');
});

test('a file cannot drive the terminal', async () => {
  const awkward = finding({ file: AWKWARD, message: AWKWARD, help: AWKWARD, excerpt: { text: AWKWARD, column: 1 } });
  const text = await print([awkward], { overrides: { notes: [AWKWARD] } });
  expect(text).not.toMatch(/[^\n\P{Cc}]|^::/mu);
});
