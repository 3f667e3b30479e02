import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { loadProject } from '../../../eval/loader/load-project.ts';
import { openWorkspace } from '../../../eval/loader/workspace.ts';
import { cleanEnv } from '../../support/cli.ts';
import { inProject } from '../../support/documents.ts';
import { folder } from '../../support/folder.ts';
import { findingsOf } from '../../support/lint.ts';
import { SAMPLE_FILES, skillsDroppedBy } from '../../support/other-host-samples.ts';

const skill = (fields, name = 'ship') => `---\ndescription: Tags ${name}.\n${fields}\n---\nTag it.\n`;
const NAMELESS = { 'skills/ship/SKILL.md': skill('license: MIT') };
const GEMINI = { 'gemini-extension.json': { name: 'demo', version: '1.0.0' } };
const hosts = (...names) => ({ 'config.json': { portability: { hosts: names } } });
const dropped = async (files) => (await findingsOf(files)).filter((line) => line.includes(' dropped-skill:'));
const NO_NAME = 'critical dropped-skill: Gemini CLI will not load this skill: it has no "name"';

test.each(['codex', 'gemini', 'copilot'])('agrees with the samples that the real %s is held to', async (id) => {
  const { otherHosts } = await loadProject(openWorkspace(folder(SAMPLE_FILES)), cleanEnv());
  const refused = otherHosts
    .find(({ host }) => host.id === id)
    .skills.filter(({ file, refusals }) => file.path.includes('/samples/') && refusals.length > 0);
  expect(refused.map(({ file }) => basename(dirname(file.path))).sort()).toEqual(skillsDroppedBy(id));
});

test('an author who ships only to Claude Code hears nothing', async () => {
  expect(await findingsOf(NAMELESS)).toEqual([]);
});

test('a manifest puts its host in use, and the config overrules that both ways', async () => {
  expect(await findingsOf({ ...NAMELESS, ...GEMINI })).toEqual([`skills/ship/SKILL.md:1:1 ${NO_NAME}`]);
  expect(await findingsOf({ ...NAMELESS, ...hosts('gemini') })).toEqual([`skills/ship/SKILL.md:1:1 ${NO_NAME}`]);
  expect(await findingsOf({ ...NAMELESS, ...GEMINI, ...hosts() })).toEqual([]);
  await expect(findingsOf(hosts('codx'))).rejects.toThrow(/config\.json.*codex/s);
});

test('nothing is claimed for Cursor', async () => {
  expect(await findingsOf({ ...NAMELESS, '.cursor-plugin/plugin.json': { name: 'demo' } })).toEqual([]);
});

test('hosts with one cause share a finding', async () => {
  expect(await dropped({ 'skills/ship/SKILL.md': 'Tag it.\n', ...hosts('codex', 'gemini', 'copilot') })).toEqual([
    'skills/ship/SKILL.md:1:1 critical dropped-skill: Codex, Gemini CLI and Copilot CLI will not load this skill: it finds no front matter',
  ]);
});

test('each skill with the fault is a finding', async () => {
  const skills = [...'ab'].map((name) => [`skills/${name}/SKILL.md`, skill('argument-hint: [file]', name)]);
  expect(await dropped({ ...Object.fromEntries(skills), ...hosts('copilot') })).toEqual([
    'skills/a/SKILL.md:3:16 critical dropped-skill: Copilot CLI will not load this skill: "argument-hint" is a list, not text',
    'skills/b/SKILL.md:3:16 critical dropped-skill: Copilot CLI will not load this skill: "argument-hint" is a list, not text',
  ]);
});

test('only the skills that the host is given count', async () => {
  const bad = skill('metadata: none');
  const files = { 'skills/ship/SKILL.md': bad, 'ported/ship/SKILL.md': bad, '.claude/skills/ship/SKILL.md': bad };
  const line = (top) =>
    `${top}/ship/SKILL.md:3:11 critical dropped-skill: Codex will not load this skill: "metadata" is text, not a map`;
  expect(await dropped({ ...files, '.codex-plugin/plugin.json': { skills: './ported' } })).toEqual([line('ported')]);
  expect(await dropped({ ...files, ...hosts('codex') })).toEqual([line('skills')]);
  expect(await dropped({ ...files, '.agents/plugins/marketplace.json': { name: 'tools', plugins: [] } })).toEqual([]);
});

test('Codex loses a skill that only a link leads to', async () => {
  const files = { 'skills/ship/SKILL.md': skill(''), 'ported/ship': '-> ../skills/ship', 'ported/loop': '-> .' };
  expect(await dropped({ ...files, '.codex-plugin/plugin.json': { skills: './ported' } })).toEqual([
    'skills/ship/SKILL.md:1:1 critical dropped-skill: Codex will not load this skill: it is reached through a link, which is left out when the plugin is installed',
  ]);
  expect(await dropped({ ...files, '.codex-plugin/plugin.json': { skills: ['./ported', './skills'] } })).toEqual([]);
});

test('front matter past our own limit draws no verdict', async () => {
  const files = { 'skills/ship/SKILL.md': skill(`name: ship\nlicense: ${'a'.repeat(300_000)}`), ...GEMINI };
  expect(await dropped(files)).toEqual([]);
});

test.each([
  ["a project's skills, when there are no others", { ...inProject(NAMELESS), ...hosts('gemini') }, 1],
  ['a command', { 'commands/a.md': skill(''), ...hosts('gemini') }, 0],
  [
    'a folder that is left out',
    { 'skills/node_modules/a/SKILL.md': 'Go.\n', '.codex-plugin/plugin.json': { name: 'demo' } },
    0,
  ],
  ['a skill that cannot be read', { 'skills/a/SKILL.md': '\0', ...GEMINI }, 0],
  ['a long file with no front matter', { 'skills/a/SKILL.md': `${'Go.\n'.repeat(80_000)}---\n`, ...GEMINI }, 1],
  ['a long file with no closing fence', { 'skills/a/SKILL.md': `---\n${'Go.\n'.repeat(80_000)}`, ...GEMINI }, 1],
  [
    'a key that is repeated in metadata',
    { 'skills/a/SKILL.md': skill('metadata:\n  name: a\n  name: b'), ...hosts('codex') },
    0,
  ],
])('%s', async (_, files, count) => {
  expect(await dropped(files)).toHaveLength(count);
});

test.each([
  ['Tag it.', 'is not valid YAML'],
  ['# none', 'has no "description"'],
])('the front matter %j', async (yaml, cause) => {
  expect(await dropped({ 'skills/a/SKILL.md': `---\n${yaml}\n---\n`, ...hosts('codex') })).toEqual([
    expect.stringContaining(cause),
  ]);
});

test("front matter past our own limits is not blamed on another host's loader", async () => {
  const deep = `name: ship\nnotes: ${'['.repeat(200)}${']'.repeat(200)}`;
  expect(await dropped({ 'skills/ship/SKILL.md': skill(deep), ...hosts('codex', 'copilot') })).toEqual([]);
});

test('Codex keeps a skill that it comes to by a link first, and then by its own folder', async () => {
  const files = { 'skills/a-link': '-> ship', 'skills/ship/SKILL.md': skill('name: ship'), ...hosts('codex') };
  expect(await dropped(files)).toEqual([]);
});
