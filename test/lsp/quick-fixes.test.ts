import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../support/documents.ts';
import { openEditor } from '../support/editor.ts';
import { folder } from '../support/folder.ts';

const HOOKS = 'hooks/hooks.json';
const DEAD = 'broken-link';
const hooksOf = (event, command) =>
  JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } }, null, 2);
const fixesIn = (actions) => Object.entries(actions).flatMap(([title, text]) => (title.startsWith('Fix') ? text : []));

async function offered(path, text, files = {}) {
  const editor = await openEditor(folder({ '.claude-plugin/plugin.json': { name: 'demo' }, ...files }));
  await editor.open(path, text);
  const [rules, actions] = [await editor.rules(path), await editor.actions(path)];
  expect(editor.logs).toEqual([]);
  return { editor, rules, actions };
}

test.each(['\n', '\r\n'])('a fix mends unsaved text whose lines end in %j', async (lineEnd) => {
  const withEnds = (text) => text.replaceAll('\n', lineEnd);
  const { editor, actions } = await offered(SKILL, withEnds(markdown('description: Ships 😀 release #1 to users.')));
  const fixed = withEnds(markdown('description: "Ships 😀 release #1 to users."'));
  expect(fixesIn(actions)).toEqual([fixed]);
  await editor.type(SKILL, fixed);
  expect(await editor.rules(SKILL)).toEqual([]);
});

test.each(['\r', '\r\r\n'])(
  'a fix and a mark after a lone carriage return, in %j, are on the right line',
  async (end) => {
    const text = (variable) => described('', `One.${end}Two.\nSave to ${variable}/a.`);
    const { actions } = await offered(SKILL, text('$CLAUDE_PLUGIN_DATA'));
    expect(fixesIn(actions)).toEqual([text('${CLAUDE_PLUGIN_DATA}')]);
  },
);

test('mends the event of a hook that works, and offers no comment in JSON', async () => {
  const { actions } = await offered(HOOKS, hooksOf('preToolUse', 'true'));
  expect(Object.values(actions)).toEqual([hooksOf('PreToolUse', 'true')]);
});

test('does not switch on a broken hook', async () => {
  const { rules, actions } = await offered(HOOKS, hooksOf('preToolUse', 'sh "${CLAUDE_PLUGIN_ROOT}/guard.sh"'), {
    'guard.sh': 'if true; then\n',
  });
  expect([rules, actions]).toEqual([['unknown-hook-event'], {}]);
});

test('does not offer alone a fix that is safe only together with another', async () => {
  const hooks = (event, name) => hooksOf(event, `sh "\${CLAUDE_PLUGIN_ROOT}/${name}"`);
  const { rules, actions } = await offered(HOOKS, hooks('preToolUse', 'Guard.sh'), { 'guard.sh': 'true\n' });
  expect(rules).toHaveLength(2);
  expect(fixesIn(actions)).toEqual([hooks('preToolUse', 'guard.sh')]);
});

const next = (rules) => `<!-- skillgate-disable-next-line ${rules} -->`;
const PATH = 'cat ${CLAUDE_SKILL_DIR}/a.md';

test.each([
  ['a line', '- one\n  [a](a.md)', 'on this line', `- one\n  ${next(DEAD)}\n  [a](a.md)`],
  ['a block', `~~~sh\n${PATH}\n~~~`, 'in this block', `${next('missing-bundled-file')}\n~~~sh\n${PATH}\n~~~`],
  [
    'a table',
    '| a |\n|---|\n| [a](a.md) |',
    'in this file',
    `<!-- skillgate-disable-file ${DEAD} -->\n| a |\n|---|\n| [a](a.md) |`,
  ],
])('silences a finding in %s of Markdown', async (_, body, reach, silenced) => {
  const { rules, actions } = await offered(SKILL, described('', body));
  expect(actions).toEqual({ [`Silence ${rules[0]} ${reach}`]: described('', silenced) });
});

test('joins a comment that is already there', async () => {
  const body = (rules) => described('', `${next(rules)}\n[a](a.md)`);
  const { actions } = await offered(SKILL, body('long-skill'));
  expect(actions[`Silence ${DEAD} on this line`]).toBe(body(`${DEAD}, long-skill`));
});

test("uses YAML's comment in front matter, with the file's line ends", async () => {
  const { rules, actions } = await offered(SKILL, described('model: nope').replaceAll('\n', '\r\n'));
  expect(actions[`Silence ${rules[0]} on this line`]).toBe(
    described(`# skillgate-disable-next-line ${rules[0]}\nmodel: nope`).replaceAll('\n', '\r\n'),
  );
});

test.each([
  ['sh', 'run.sh', '#!/bin/sh\n', '. "$CLAUDE_PLUGIN_ROOT/gone.sh"\n', '# skillgate-disable-next-line'],
  ['node', 'run.mjs', '', "import './gone.mjs';\n", '// skillgate-disable-next-line'],
  ['sh', 'run.sh', '#!/bin/sh\n', 'sh \\\n  "$CLAUDE_PLUGIN_ROOT/gone.sh"\n', '# skillgate-disable-file'],
])('silences a finding in a script for %s', async (program, path, head, body, comment) => {
  const files = { [HOOKS]: hooksOf('SessionStart', `${program} "\${CLAUDE_PLUGIN_ROOT}/${path}"`) };
  const { rules, actions } = await offered(path, head + body, files);
  expect(Object.values(actions)).toEqual([`${head}${comment} ${rules[0]}\n${body}`]);
});

test.each([
  ['sh', 'run.sh', 'cat <<EOF\nThe token is\n$TOOL_INPUT\nEOF\n', '#'],
  ['sh', 'run.sh', 'echo "The token is\n$TOOL_INPUT"\n', '#'],
  ['node', 'run.mjs', 'console.log(`The token is\n${process.env.TOOL_INPUT}`);\n', '//'],
  ['python3', 'run.py', 'import os\nprint("""The token is\n""" + os.environ.get("TOOL_INPUT", ""))\n', '#'],
])('puts no comment inside a text of several lines, for %s', async (program, path, script, mark) => {
  const files = { [HOOKS]: hooksOf('SessionStart', `${program} "\${CLAUDE_PLUGIN_ROOT}/${path}"`) };
  const { actions } = await offered(path, script, files);
  expect(actions).toEqual({
    'Silence unset-variable in this file': `${mark} skillgate-disable-file unset-variable\n${script}`,
  });
});
