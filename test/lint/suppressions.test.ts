import { expect, test } from 'vitest';
import { skill, skillBody, skillWith } from '../../eval/lint/examples.ts';
import { findingsOf, linesOf, lintPlugin, PAGE } from '../support/lint.ts';
import { scriptHook } from '../support/programs.ts';

test.each([
  [
    'the next line',
    skillBody('<!-- skillgate-disable-next-line broken-link -- built later -->\n[a](a.md) [b](b.md)'),
    2,
  ],
  [
    'the file, for two rules',
    skillBody(
      '[a](a.md)\n\nRead `references/b.md`.\n\n<!-- skillgate-disable-file broken-link, missing-bundled-file -->',
    ),
    2,
  ],
  [
    'a fenced block',
    skillBody(
      '<!-- skillgate-disable-next-line missing-bundled-file -->\n```sh\n\ncat "${CLAUDE_SKILL_DIR}/a.txt"\n```',
    ),
    1,
  ],
  ['front matter', skillWith('# skillgate-disable-next-line unknown-model\nmodel: sonet'), 1],
  [
    'a shell script',
    { ...skill(), 'skills/ship/scripts/a.sh': '#!/bin/bash\n# skillgate-disable-file script-syntax-error\nif\n' },
    1,
  ],
  [
    'JavaScript with CRLF',
    { ...skill(), 'skills/ship/scripts/a.js': '// skillgate-disable-next-line script-syntax-error\r\nlet = = 1;\r\n' },
    1,
  ],
])('a comment silences %s', async (_, files, count) => {
  const report = await lintPlugin(files);
  expect([linesOf(report), report.suppressed]).toEqual([[], count]);
});

test('a comment reaches no other line, rule or file', async () => {
  const report = await lintPlugin({
    ...skillBody('<!-- skillgate-disable-next-line broken-link -->\n[a](a.md) Read `references/b.md`.\n[c](c.md)'),
    'skills/tag/SKILL.md': `${PAGE}[a](a.md)\n`,
  });
  expect(report.findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`)).toEqual([
    'skills/ship/SKILL.md:5 missing-bundled-file',
    'skills/ship/SKILL.md:6 broken-link',
    'skills/tag/SKILL.md:5 broken-link',
  ]);
});

test('a comment does not reach back', async () => {
  const files = skillBody('[a](a.md)\n\n<!-- skillgate-disable-next-line broken-link -->\n[b](b.md)');
  expect(await findingsOf(files)).toEqual([expect.stringContaining('"a.md"')]);
});

test.each([
  [198, 1],
  [199, 0],
])(
  "a script's comment after %i spaces silences %i findings, since longer lines are not searched",
  async (indent, count) => {
    const code = `${' '.repeat(indent)}# skillgate-disable-next-line missing-program\npython -V\n`;
    expect((await lintPlugin(scriptHook('sh', code))).suppressed).toBe(count);
  },
);
