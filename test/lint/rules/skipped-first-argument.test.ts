import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test('counting from 1', async () => {
  const files = { 'commands/go.md': described('argument-hint: <tag> <note>', 'Tag $1 with $2.') };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:5:5 warning skipped-first-argument: "$1" is the second argument, and the first, "$0", is never used',
  ]);
});

test("a shell's own argument, with no hint", async () => {
  const files = { [SKILL]: described('', '```sh\ngit tag "$1"\n```') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:5:10 info skipped-first-argument: "$1" is the second argument, and the first, "$0", is never used',
  ]);
});

test('clean: the first is read in some way', async () => {
  const files = {
    'commands/a.md': described('argument-hint: <tag> <note>', 'Tag $0 with $1.'),
    'commands/b.md': described('argument-hint: <tag> <note>', 'Tag $ARGUMENTS[0] with $1.'),
    'commands/c.md': described('argument-hint: <tag> <note>\narguments: tag', 'Tag $tag with $1.'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('beside an accidental one, and with no hint, "$1" is taken for accidental too', async () => {
  const { findings } = await lintPlugin({ [SKILL]: described('', "Run `awk '{print $2}'` and `echo $1`.") });
  expect(findings).toMatchObject([{ rule: 'accidental-argument' }]);
});

test('a command is typed, so its code blocks take arguments without a hint', async () => {
  const { findings } = await lintPlugin({ 'commands/go.md': described('', '```sh\ngit tag "$1"\n```') });
  expect(findings).toMatchObject([{ rule: 'skipped-first-argument', severity: 'warning' }]);
});

test('a mention in a long skill that asks for no arguments is INFO', async () => {
  const body = `${'Tag it. '.repeat(600)}The script takes the tag as $1.`;
  expect(await severitiesOf({ [SKILL]: described('', body) })).toEqual(['info skipped-first-argument']);
});

test('a query beside $ARGUMENTS is no argument', async () => {
  const body = 'Review $ARGUMENTS, and suggest `WHERE id = $1`.';
  expect(await severitiesOf({ [SKILL]: described('argument-hint: <file>', body) })).toEqual([
    'info accidental-argument',
  ]);
});

test.each([['- `$1+`: the task', 'warning']])('%j is %s', async (text, severity) => {
  const files = { [SKILL]: described('argument-hint: <task>', text) };
  expect(await severitiesOf(files)).toEqual([`${severity} skipped-first-argument`]);
});
