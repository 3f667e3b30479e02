import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

const hinting = (hint, body) => ({ [SKILL]: described(`argument-hint: ${hint}\nallowed-tools: Bash`, body) });

test.each([
  ['[commit message]', 'warning'],
  ['<number>', 'info'],
])('with the hint %s', async (hint, severity) => {
  expect(await findingsOf(hinting(hint, '!`echo "$ARGUMENTS"`'))).toEqual([
    `${SKILL}:6:9 ${severity} unescaped-arguments: the shell reads the arguments as code, so a quote in them breaks the command`,
  ]);
});

test.each(["```!\ncat <<'END'\n$ARGUMENTS\nEND\n```", '!`date` and $ARGUMENTS'])('allows %j', async (body) => {
  expect(await findingsOf(hinting('<text>', body))).toEqual([]);
});
