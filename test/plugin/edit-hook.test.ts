import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer } from '../../plugin/scripts/answer.mjs';
import { folder } from '../support/folder.ts';
import { brokenPlugin, context, copyOfPlugin, soundPlugin, under, withCli } from './fixtures.ts';

const event = (file) => JSON.stringify({ tool_input: { file_path: file } });
const edit = async (files, path, where = context()) => {
  const root = folder(files);
  const reply = await answer('hook', event(join(root, path)), where);
  return reply && JSON.parse(reply.replaceAll(JSON.stringify(root).slice(1, -1), 'ROOT'));
};

test("the edited file's CRITICAL findings go back to Claude", async () => {
  expect(await edit(brokenPlugin, 'hooks/hooks.json')).toEqual({
    decision: 'block',
    reason: expect.stringMatching(/\nROOT.hooks.hooks\.json:\d+:\d+ .*gone\.sh.*\n {2}help: .+$/),
  });
});

test("another file's findings do not", async () => {
  expect(await edit(brokenPlugin, 'skills/ship/SKILL.md')).toBe('');
});

test("an edit's new warnings go back too, and older ones do not", async () => {
  const before = '---\ndescription: Tags a release.\n---\nSee [the notes](notes.md).\n';
  const root = folder({ ...soundPlugin, 'skills/ship/SKILL.md': before.replace('a release', 'release #4') });
  const rulesAfter = async (response) => {
    const input = { tool_input: { file_path: join(root, 'skills/ship/SKILL.md') }, tool_response: response };
    const reply = await answer('hook', JSON.stringify(input), context());
    return reply ? JSON.parse(reply).hookSpecificOutput.additionalContext.match(/(?<=\[)[a-z-]+(?=\]\n)/g) : [];
  };
  expect(await rulesAfter({ originalFile: before })).toEqual(['cut-value']);
  expect(await rulesAfter({ type: 'create', originalFile: null })).toEqual(['cut-value', 'broken-link']);
  expect(await rulesAfter({})).toEqual([]);
});

const marketplace = { '.claude-plugin/marketplace.json': { plugins: [{ source: './plugins/a' }, { source: {} }] } };

test.each([
  ['a plugin', under('x', soundPlugin), 'x/skills/ship/SKILL.md', '/x'],
  ['a folder that holds plugin/', under('plugin', soundPlugin), 'plugin/hooks/hooks.json', ''],
  ['a listed plugin', marketplace, 'plugins/a/agents/a.md', ''],
  ['an unlisted plugin', { ...marketplace, ...under('plugins/b', soundPlugin) }, 'plugins/b/agents/a.md', '/plugins/b'],
  ['a marketplace file', marketplace, '.claude-plugin/marketplace.json', ''],
  ['a project skill', {}, '.claude/skills/a/SKILL.md', ''],
  ['project settings', {}, '.claude/settings.json', ''],
  ['a folder of skills', { 'skills/a/SKILL.md': '' }, 'skills/a/run.py', ''],
  ['one skill', { 'a/SKILL.md': '' }, 'a/SKILL.md', '/a'],
])('%s is linted from its root', async (_, files, path, root) => {
  const { systemMessage } = await edit(files, path, withCli('console.log(process.argv[2])'));
  expect(systemMessage.split('--root=ROOT')[1].replaceAll('\\', '/')).toBe(root);
});

test.each(['src/app.js', '.claude/plans/a.md'])('%s is no plugin file, and starts nothing', async (path) => {
  expect(await edit(under('plugin', soundPlugin), path, withCli('console.log("ran")'))).toBe('');
});

test('an event with no file is left alone', async () => {
  expect(await answer('hook', '{}', context())).toBe('');
});

test('the user hears when the file was not checked', async () => {
  expect(await edit(brokenPlugin, 'hooks/hooks.json', context({ pluginRoot: copyOfPlugin() }))).toEqual({
    systemMessage: expect.stringContaining('is not installed'),
  });
  const report = { tier1: { findings: [], skipped: [{ file: 'a.py', reason: 'no Python' }] } };
  expect(await edit(soundPlugin, 'a.py', withCli(`console.log(${JSON.stringify(JSON.stringify(report))})`))).toEqual({
    systemMessage: expect.stringMatching(/did not lint .*a\.py: no Python$/),
  });
});
