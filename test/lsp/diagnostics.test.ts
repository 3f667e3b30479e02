import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { under } from '../plugin/fixtures.ts';
import { cli } from '../support/cli.ts';
import { another, described, SKILL } from '../support/documents.ts';
import { openEditor } from '../support/editor.ts';
import { folder, writeFiles } from '../support/folder.ts';

const PLUGIN = { '.claude-plugin/plugin.json': { name: 'demo' }, [SKILL]: described('') };
const LINKED = described('', 'Read [the steps](steps.md).');
const HOOKS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/run.sh"' }] }] } };
const DEAD = 'broken-link';
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

test('a finding comes and goes with unsaved text, and closing the file goes back to the disk', async () => {
  const editor = await openEditor(folder(PLUGIN), { folders: [''] });
  await editor.open(SKILL);
  expect(await editor.rules(SKILL)).toEqual([]);
  await editor.type(SKILL, LINKED);
  expect(await editor.diagnostics(SKILL)).toEqual([
    {
      range: { start: { line: 3, character: 17 }, end: { line: 3, character: 25 } },
      severity: expect.any(Number),
      source: 'skillgate',
      code: DEAD,
      message: expect.stringMatching(/steps\.md.*\nhelp: /),
    },
  ]);
  await editor.close(SKILL);
  expect(await editor.rules(SKILL)).toEqual([]);
  expect(editor.logs).toEqual([]);
});

test('a new, unsaved file clears a finding in another, and its text raises one there', async () => {
  const editor = await openEditor(folder({ ...PLUGIN, [SKILL]: described('', 'Read [it](more/steps.md#tag).') }));
  await editor.open(SKILL);
  expect(await editor.rules(SKILL)).toEqual([DEAD]);
  await editor.open('skills/ship/more/steps.md', '# Tag\n');
  expect(await editor.rules(SKILL)).toEqual([]);
  await editor.type('skills/ship/more/steps.md', '# Push\n');
  expect(await editor.diagnostics(SKILL)).toMatchObject([{ message: expect.stringContaining('#tag') }]);
});

test('a new skill is checked before its folder exists', async () => {
  const editor = await openEditor(folder(PLUGIN));
  await editor.open('skills/new/SKILL.md', another('', '[a](a.md)'));
  expect(await editor.rules('skills/new/SKILL.md')).toEqual([DEAD]);
});

test.each([
  ['a line feed', '', '\n'],
  ['CRLF', '', '\r\n'],
  ['a byte-order mark', '\uFEFF', '\n'],
])('ranges count UTF-16 units in a file with %s', async (_, mark, lineEnd) => {
  const editor = await openEditor(folder(PLUGIN));
  const lines = [`${mark}😀 é [a](a.md)`, '😀😀 [b](b.md)'];
  await editor.open(SKILL, LINKED);
  await editor.open('skills/ship/steps.md', lines.join(lineEnd));
  const marked = (await editor.diagnostics('skills/ship/steps.md'))
    .filter(({ code }) => code === DEAD)
    .map(({ range: { start, end } }) => lines[start.line].slice(start.character, end.character));
  expect(marked).toEqual(['a.md', 'b.md']);
});

test('a byte-order mark that the editor hides keeps its finding', async () => {
  const root = folder({ ...PLUGIN, 'hooks/hooks.json': HOOKS, 'run.sh': '\uFEFF#!/bin/sh\n' });
  chmodSync(join(root, 'run.sh'), 0o755);
  const editor = await openEditor(root, { folders: [''] });
  const onDisk = await editor.rules('run.sh');
  expect(onDisk).toHaveLength(1);
  await editor.open('run.sh', '#!/bin/sh\n');
  expect(await editor.rules('run.sh')).toEqual(onDisk);
  await editor.type('run.sh', '#!/bin/sh\ntrue\n');
  expect(await editor.rules('run.sh')).toEqual(onDisk);
});

test.skipIf(process.platform === 'win32')("answers in the editor's own spelling of a URI", async () => {
  const root = folder({ ...under('c:/my plugins #1/é', PLUGIN), link: '-> c:' });
  for (const start of ['c:', 'link']) {
    const editor = await openEditor(join(root, start), { spell: (uri) => uri.replace('/c:', '/c%3A') });
    await editor.open(`my plugins #1/é/${SKILL}`, LINKED);
    expect(await editor.rules(`my plugins #1/é/${SKILL}`)).toEqual([DEAD]);
  }
});

test('follows files that are made, replaced, made runnable and deleted on disk', async () => {
  const root = folder({ ...PLUGIN, [SKILL]: LINKED, 'hooks/hooks.json': HOOKS, 'run.sh': '#!/bin/sh\n' });
  const editor = await openEditor(root, { folders: [''] });
  expect(await editor.rules(SKILL)).toEqual([DEAD]);
  writeFiles(root, { 'skills/ship/steps.md': 'Tag.\n' });
  await eventually(() => editor.rules(SKILL)).toEqual([]);
  rmSync(join(root, 'skills'), { recursive: true });
  writeFiles(root, { [SKILL]: LINKED });
  await eventually(() => editor.rules(SKILL)).toEqual([DEAD]);
  writeFiles(root, { [SKILL]: described('') });
  await eventually(() => editor.rules(SKILL)).toEqual([]);
  if (process.platform === 'win32') return;
  const aboutHook = async () => [...(await editor.rules('run.sh')), ...(await editor.rules('hooks/hooks.json'))];
  expect(await aboutHook()).toEqual([]);
  chmodSync(join(root, 'run.sh'), 0o644);
  await eventually(aboutHook).toHaveLength(1);
});

test('honours the config, comments and known findings, saved or not', async () => {
  const root = folder({ ...PLUGIN, [SKILL]: LINKED });
  const editor = await openEditor(root, { folders: [''] });
  await editor.open('config.json', JSON.stringify({ rules: { [DEAD]: 'info' } }));
  expect(await editor.diagnostics(SKILL)).toMatchObject([{ severity: 3 }]);
  await editor.type('config.json', JSON.stringify({ ignore: ['skills/**'] }));
  expect(await editor.rules(SKILL)).toEqual([]);
  await editor.close('config.json');
  await editor.open(SKILL, `${LINKED}<!-- skillgate-disable-file ${DEAD} -->\n`);
  expect(await editor.rules(SKILL)).toEqual([]);
  await editor.type(SKILL, `${LINKED}\nAnd [this](new.md).\n`);
  expect(await editor.rules(SKILL)).toEqual([DEAD, DEAD]);
  await cli(['--update-known'], { cwd: root });
  await eventually(() => editor.diagnostics(SKILL)).toMatchObject([{ message: expect.stringContaining('new.md') }]);
});

test('a broken config is shown on its line and in open files, until it is mended', async () => {
  const config = (level) => `{\n"rules": {"long-skill": "off", "${DEAD}": "${level}"}}`;
  const editor = await openEditor(folder({ ...PLUGIN, 'config.json': config('loud') }));
  await editor.open(SKILL, LINKED);
  expect(await editor.rules(SKILL)).toEqual([expect.stringMatching(/^nothing is checked.*config\.json:2:/)]);
  expect(await editor.diagnostics('config.json')).toMatchObject([{ severity: 1, range: { start: { line: 1 } } }]);
  expect(await editor.actions(SKILL)).toEqual({});
  await editor.open('config.json', config('warning'));
  expect([await editor.rules('config.json'), await editor.rules(SKILL), editor.logs]).toEqual([[], [DEAD], []]);
});

test('checks each workspace folder, as they come and go', async () => {
  const broken = { ...PLUGIN, [SKILL]: LINKED };
  const root = folder({ ...under('a', broken), ...under('b', broken), ...under('c', broken) });
  const editor = await openEditor(root, { folders: ['a', 'b'] });
  const all = () => Promise.all(['a', 'b', 'c'].map((name) => editor.rules(`${name}/${SKILL}`)));
  expect(await all()).toEqual([[DEAD], [DEAD], []]);
  await editor.changeFolders(['c'], ['a']);
  expect(await all()).toEqual([[], [DEAD], [DEAD]]);
});

test('a plugin with its own config speaks for its files', async () => {
  const marketplace = { name: 'shop', owner: { name: 'A' }, plugins: [{ name: 'demo', source: './a' }] };
  const plugin = { ...PLUGIN, [SKILL]: LINKED, 'config.json': { rules: { [DEAD]: 'off' } } };
  const root = folder({ '.claude-plugin/marketplace.json': marketplace, ...under('a', plugin) });
  const editor = await openEditor(root, { folders: [''] });
  await editor.open(`a/${SKILL}`);
  expect(await editor.rules(`a/${SKILL}`)).toEqual([]);
});

test('says nothing of a file in no plugin, or of a buffer with no file', async () => {
  const editor = await openEditor(folder({ 'notes.md': '[a](a.md)\n' }), { folders: ['', 'gone'] });
  await editor.open('notes.md');
  const textDocument = { uri: 'untitled:1', languageId: 'markdown', version: 1, text: LINKED };
  await editor.client.sendNotification('textDocument/didOpen', { textDocument });
  expect([await editor.rules('notes.md'), await editor.actions('notes.md'), editor.logs]).toEqual([[], {}, []]);
});

test('hover explains the rule on a finding, and nothing beside it', async () => {
  const editor = await openEditor(folder(PLUGIN));
  await editor.open(SKILL, LINKED);
  const { contents } = await editor.hover(SKILL, 3, 20);
  expect(contents.value).toMatch(/^\*\*broken-link\*\*: \w.*\n\n~~~text\nBad:[^]*Good:/);
  expect(await editor.hover(SKILL, 3, 2)).toBeNull();
});

test('known findings at the top reach an open file of a plugin with an embedded config', async () => {
  const root = folder(
    under('plugin', { ...PLUGIN, [SKILL]: LINKED, 'eval/config.json': { rules: { 'long-skill': 'off' } } }),
  );
  await cli(['--update-known'], { cwd: root });
  const editor = await openEditor(root);
  await editor.open(`plugin/${SKILL}`, `${LINKED}\nAnd [this](new.md).\n`);
  expect(await editor.diagnostics(`plugin/${SKILL}`)).toMatchObject([{ message: expect.stringContaining('new.md') }]);
});
