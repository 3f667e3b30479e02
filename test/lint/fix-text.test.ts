import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentWith } from '../../eval/lint/examples.ts';
import { takeEdits } from '../../eval/lint/fix/apply-edits.ts';
import { described, SKILL } from '../support/documents.ts';
import { lintFolder, pluginFolder } from '../support/lint.ts';

const OTHERS = {
  ...agentWith(),
  '.mcp.json': { ops: { type: 'http', url: 'https://ops.example.com/mcp' } },
  'skills/ship/reference/api.md': 'Go.\n',
};
const body = (text) => described('', text);
const hinted = (text) => described('argument-hint: <tag>', text);

async function afterFix(text) {
  const root = pluginFolder({ ...OTHERS, [SKILL]: text });
  await lintFolder(root, { fix: true });
  return readFileSync(join(root, SKILL), 'utf8');
}

/** `«…»` is put in, and `‹…›` is taken out. */
test.each([
  hinted("Tag $0 after `awk '{print «\\»$2, «\\»$1}'`."),
  body('It costs «\\»$1/month, or $1.50 a day.'),
  body('Call `mcp__«plugin_demo_»ops__list`, then mcp__«plugin_demo_»ops__undo.\nNever call mcp__ops__drop.'),
  described('allowed-tools: Read, mcp__«plugin_demo_»ops__list'),
  body('Use subagent_type: "«demo:»reviewer".\nAgain, subagent_type="«demo:»reviewer".'),
  described('context: fork\nagent: «demo:»reviewer'),
  body('Read $«{»CLAUDE_SKILL_DIR«}»/reference/api.md for $‹{›ARGUMENTS‹}›.'),
  body('See [the API](reference‹s›/api.md), or read `reference‹s›/api.md`.'),
  described('user‹_invokable›«-invocable»: true\ncontext: ‹F›«f»ork'),
])('mends %j', async (text) => {
  const before = text.replace(/«.*?»|[‹›]/g, '');
  expect(await afterFix(before)).toBe(text.replace(/‹.*?›|[«»]/g, ''));
});

test.each([
  hinted('Tag $0. It costs $1/month.'),
  body('```js\nlog($1)\n```'),
  body('Run `sh $SKILL_DIR/reference/api.md`.'),
  described('tools: Read'),
  described('context: fork\nagent: reviwer'),
])('leaves to the author: %j', async (text) => {
  expect(await afterFix(text)).toBe(text);
});

test('two fixes that make the same edit make it once', () => {
  const taken = [{ start: 0, end: 1, text: 'b' }];
  expect([takeEdits(taken, [{ start: 0, end: 1, text: 'b' }]), taken.length]).toEqual([true, 1]);
});
