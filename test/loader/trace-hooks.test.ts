import { expect, test } from 'vitest';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cleanEnv } from '../support/cli.ts';
import { pluginFolder } from '../support/lint.ts';
import { briefFindingsOf, ROOT } from '../support/programs.ts';

/** hooks.json with each command on a line of its own, from line 2 on. A command is given as JSON. */
function hooksFile(commands) {
  const lines = Object.entries(commands).map(
    ([event, command]) => `"${event}": [{ "hooks": [{ "type": "command", "command": ${command} }] }]`,
  );
  return { 'hooks/hooks.json': `{ "hooks": {\n${lines.join(',\n')}\n} }\n` };
}

async function behavioursOf(files) {
  const { plugins } = await loadProject(openWorkspace(pluginFolder(files)), cleanEnv());
  return plugins[0].programs.commands.map(({ behaviour }) => behaviour);
}

test('a script that one command runs for two events is traced once', async () => {
  const command = JSON.stringify(`sh "${ROOT}/a.sh"`);
  const files = { ...hooksFile({ Stop: command, SessionEnd: command }), 'a.sh': 'jq -r .cwd >> log\n' };
  const [first, second] = await behavioursOf(files);
  expect(first.reads).toHaveLength(1);
  expect(second.reads[0]).toBe(first.reads[0]);
});

test.each([
  'jq -r .prompt | grep -q secret || exit 0; echo No >&2; exit 1',
  `echo Checking; echo '{"hookSpecificOutput": {"hookEventName": "Stop"}}'; exit 2`,
  `node -e "console.log(process.env.TOKEN)"; sh "${ROOT}/a.sh"`,
])('a repeated command has the facts and places that it has when traced alone: %s', async (text) => {
  const command = JSON.stringify(text);
  const other = command.replace(/[a-z]/, (letter) => letter.toUpperCase());
  const [repeated, alone] = await Promise.all(
    [command, other].map(async (first) => {
      const files = { ...hooksFile({ Stop: first, PreToolUse: command }), 'a.sh': 'echo ok\n' };
      const { files: followed, ...facts } = (await behavioursOf(files))[1];
      const plain = (key, value) => (key === 'file' ? value.path : value instanceof Map ? [...value] : value);
      return [followed.size, JSON.stringify(facts, plain)];
    }),
  );
  expect(repeated).toEqual(alone);
});

test('a repeated command is judged for each event, at its own line', async () => {
  const command = '"jq -r .prompt >> log"';
  expect(await briefFindingsOf(hooksFile({ UserPromptSubmit: command, PreCompact: command }))).toEqual([
    'hooks/hooks.json:3 warning PreCompact has no field "prompt"',
  ]);
});

test('a repeated command knows its own outputs among what it has printed', async () => {
  const command = '"echo No >&2; exit 2"';
  const [, { outputs, exits }] = await behavioursOf(hooksFile({ Stop: command, PreToolUse: command }));
  expect(exits[0].printed[0]).toBe(outputs[0]);
});

test('the same command with other escapes has places of its own', async () => {
  const files = hooksFile({ UserPromptSubmit: '"jq -r .prompt"', PreCompact: '"j\\u0071 -r .prompt"' });
  const [, { reads }] = await behavioursOf(files);
  const { file, offset } = reads[0].place;
  expect(file.text.slice(offset)).toMatch(/^\.?prompt/);
});
