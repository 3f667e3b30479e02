import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { hook, manifestWith, skill } from '../../../eval/lint/examples.ts';
import { adviceOf, findingsOf, PAGE, severitiesOf } from '../../support/lint.ts';
import { server } from '../../support/programs.ts';

test.each([
  [
    'the wrong letter case',
    { 'skills/ship/skill.md': PAGE },
    [
      'skills/ship/skill.md:1:1 critical misplaced-component: Claude Code does not find this file where letter case matters',
    ],
  ],
  [
    'too deep',
    { 'skills/release/ship/SKILL.md': PAGE },
    ['skills/release/ship/SKILL.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'a flat file',
    { 'skills/ship.md': PAGE },
    ['skills/ship.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'named after its folder',
    { 'skills/ship/ship.md': PAGE },
    ['skills/ship/ship.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'inside the manifest folder',
    { '.claude-plugin/agents/reviewer.md': PAGE },
    [
      '.claude-plugin/agents/reviewer.md:1:1 critical misplaced-component: Claude Code does not load this file from here',
    ],
  ],
  [
    'a singular folder',
    { 'agent/reviewer.md': PAGE },
    ['agent/reviewer.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'another extension',
    { 'commands/ship.txt': PAGE },
    ['commands/ship.txt:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'JSON files one folder off',
    { 'hooks.json': { hooks: {} }, 'mcp.json': {} },
    [
      'hooks.json:1:1 warning misplaced-component: Claude Code does not load this file from here',
      'mcp.json:1:1 warning misplaced-component: Claude Code does not load this file from here',
    ],
  ],
  [
    'a root skill beside skills',
    { ...skill(), 'SKILL.md': PAGE },
    ['SKILL.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'below a skill file that hides it',
    { ...skill(), 'skills/SKILL.md': PAGE },
    ['skills/ship/SKILL.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
  [
    'a hooks file in a project',
    { '.claude/hooks.json': { hooks: {} } },
    ['.claude/hooks.json:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a deep skill that the manifest lists',
    { 'skills/release/ship/SKILL.md': PAGE, ...manifestWith({ skills: './skills/release' }) },
  ],
  ['an example inside a skill', { ...skill(), 'skills/ship/examples/other/SKILL.md': PAGE }],
  ['a README among skills', { ...skill(), 'skills/README.md': '# Skills\n' }],
  ['a root skill alone', { 'SKILL.md': PAGE }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

const HOOKS = hook('ls "${CLAUDE_PLUGIN_ROOT}"')['hooks/hooks.json'];

test.each([
  ['hooks/claude-hooks.json', { 'hooks/claude-hooks.json': HOOKS }],
  ['agents/a.yaml', { 'agents/a.yaml': 'name: a\ndescription: Reviews.\n' }],
  ['skill/tag/SKILL.md', { ...skill(), 'skill/tag/SKILL.md': PAGE }],
  ['monitor/monitors.json', { 'monitor/monitors.json': [] }],
  ['skills/tag/SKILL.txt', { 'skills/tag/SKILL.txt': PAGE }],
])('finds %s', async (path, files) => {
  expect(await findingsOf(files)).toEqual([
    `${path}:1:1 warning misplaced-component: Claude Code does not load this file from here`,
  ]);
});

test.each([
  ['a hooks file that the manifest names', { ...manifestWith({ hooks: './hooks/a.json' }), 'hooks/a.json': HOOKS }],
  ["a hook's own data", { 'hooks/words.json': ['a'] }],
  ['a copy for another tool', { 'agents/a.md': PAGE, 'agent/a.md': PAGE }],
  ['packages among skills', { ...skill(), 'skills/node_modules/kit/SKILL.md': PAGE }],
  ['an environment among skills', { ...skill(), 'skills/env/pyvenv.cfg': '', 'skills/env/lib/SKILL.md': PAGE }],
  ['a shared folder', { ...skill(), 'skills/_notes/notes.md': 'Go.\n' }],
  ["another host's hooks", { 'hooks/hooks-cursor.json': HOOKS }],
  ["an agent's twin in YAML", { 'agents/a.md': PAGE, 'agents/a.yaml': 'name: a\ndescription: Reviews.\n' }],
  ["another tool's YAML", { 'agents/openai.yaml': 'interface:\n  name: a\n  description: Reviews.\n' }],
  ['a page that is no skill, in a singular folder', { 'skill/notes.md': PAGE }],
  ['a binary file among commands', { 'commands/a.md': PAGE, 'commands/helper': Buffer.from([0, 1, 2, 0]) }],
  ['a second list of servers beside one that is loaded', { ...server('db'), '.claude-plugin/mcp.json': {} }],
])('allows %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['.claude-plugin/hooks/hooks.json', { 'hooks/hooks.json': HOOKS, '.claude-plugin/hooks/hooks.json': HOOKS }],
  ['skills/_drafts/poem/SKILL.md', { 'skills/_drafts/poem/SKILL.md': PAGE }],
  [
    'skills/home/poem/SKILL.md',
    { ...skill(), ...manifestWith({ skills: './skills/ship' }), 'skills/home/poem/SKILL.md': PAGE },
  ],
  ['skills/copies/ship/SKILL.md', { ...skill(), 'skills/copies/ship/SKILL.md': PAGE }],
])('%s seems to be there on purpose', async (path, files) => {
  expect(await findingsOf(files)).toEqual([
    `${path}:1:1 info misplaced-component: Claude Code does not load this file from here`,
  ]);
});

test('a SKILL.md kept as a page of a listed skill is no stray', async () => {
  const files = { 'skills/office/tag/SKILL.md': PAGE, 'skills/office/tag/references/charts/SKILL.md': PAGE };
  expect(await findingsOf({ ...files, ...manifestWith({ skills: './skills/office' }) })).toEqual([]);
});

test('the index of a shared folder is INFO', async () => {
  expect(await severitiesOf({ [SKILL]: described(''), 'skills/_shared/index.md': described('') })).toEqual([
    'info misplaced-component',
  ]);
});

test("clean: another tool's skills in agent/ are no agents", async () => {
  expect(await findingsOf({ [SKILL]: described(''), 'agent/skills/ship/SKILL.md': described('') })).toEqual([]);
});

test.each([
  [{ permissions: { allow: [] } }, 'info'],
  [{ agent: 'reviewer' }, 'critical'],
])('the settings %j in .claude-plugin/ are %s', async (settings, severity) => {
  expect(await severitiesOf({ [SKILL]: described(''), '.claude-plugin/settings.json': settings })).toEqual([
    `${severity} misplaced-component`,
  ]);
});

test('a hooks file beside a manifest that has its hooks inline is a spare', async () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'echo done' }] }] };
  const files = { '.claude-plugin/plugin.json': { name: 'demo', hooks }, '.claude-plugin/hooks.json': { hooks } };
  expect(await severitiesOf(files)).toEqual(['info misplaced-component']);
});

test.each([
  ['.claude-plugin/mcp.json', { mcpServers: { a: { command: 'a' } } }, { '.mcp.json': { mcpServers: {} } }, 'critical'],
  ['skills/hooks/hooks.json', { hooks: {} }, {}, 'warning'],
])('%s is not loaded', async (path, content, files, severity) => {
  expect(await findingsOf({ 'commands/a.md': PAGE, [path]: content, ...files })).toContain(
    `${path}:1:1 ${severity} misplaced-component: Claude Code does not load this file from here`,
  );
});

test('a lone skill.md is told its name', async () => {
  expect(await adviceOf({ '.claude-plugin/plugin.json': undefined, 'skill.md': PAGE })).toEqual([
    expect.stringMatching(/ to SKILL\.md|"SKILL\.md"/),
  ]);
});

test('inline servers make no spare of a hooks file', async () => {
  const files = { ...manifestWith({ mcpServers: { db: { command: 'db' } } }), '.claude-plugin/hooks.json': HOOKS };
  expect(await severitiesOf(files)).toEqual(['critical misplaced-component']);
});
