import { expect, test } from 'vitest';
import { agentWith, hook } from '../../../eval/lint/examples.ts';
import { inProject } from '../../support/documents.ts';
import { adviceOf, findingsOf } from '../../support/lint.ts';
import { server } from '../../support/programs.ts';

test.each([
  [
    'letter case',
    hook('true', 'PreToolUse', 'bash'),
    ['hooks/hooks.json:5:21 warning dead-matcher: matcher "bash" never fires: letter case matters'],
  ],
  [
    'letter case in a pattern',
    hook('true', 'PreToolUse', '^(Edit|write)$'),
    ['hooks/hooks.json:5:20 warning dead-matcher: "^write$" in the matcher never fires: letter case matters'],
  ],
  [
    'a slip beside a live name',
    hook('true', 'PreToolUse', 'Edit|Wirte'),
    ['hooks/hooks.json:5:26 warning dead-matcher: "Wirte" in the matcher never fires: no known tool has that name'],
  ],
  [
    'a retired tool alone',
    hook('true', 'PreToolUse', 'MultiEdit'),
    [
      'hooks/hooks.json:5:21 warning dead-matcher: matcher "MultiEdit" never fires: Claude Code no longer has that tool',
    ],
  ],
  [
    'names joined by a space',
    hook('true', 'PreToolUse', 'Edit Write'),
    [
      'hooks/hooks.json:5:21 warning dead-matcher: matcher "Edit Write" never fires: a matcher sees only the tool\'s name',
    ],
  ],
  [
    'a permission rule',
    hook('true', 'PreToolUse', 'Bash(npm publish *)'),
    [
      'hooks/hooks.json:5:21 warning dead-matcher: matcher "Bash(npm publish *)" never fires: a matcher sees only the tool\'s name',
    ],
  ],
  [
    'a file pattern',
    hook('true', 'PostToolUse', '.*\\.py$'),
    [
      'hooks/hooks.json:5:20 warning dead-matcher: matcher ".*\\.py$" never fires: a matcher sees only the tool\'s name',
    ],
  ],
  [
    'a server with no tool',
    hook('true', 'PreToolUse', 'mcp__memory'),
    [
      'hooks/hooks.json:5:21 warning dead-matcher: matcher "mcp__memory" never fires: a plain name must be the whole name of a tool',
    ],
  ],
  [
    'a bundled server without its scope',
    { '.mcp.json': { db: { command: 'db' } }, ...hook('true', 'PreToolUse', 'mcp__db__.*') },
    [
      'hooks/hooks.json:5:21 warning dead-matcher: matcher "mcp__db__.*" never fires: the tools of a bundled server carry the plugin\'s name',
    ],
  ],
  [
    'a cause that the event lacks',
    hook('true', 'SessionStart', 'start'),
    ['hooks/hooks.json:5:21 warning dead-matcher: matcher "start" never fires: the event has no such cause'],
  ],
  [
    'an own agent without its scope',
    { ...agentWith(), ...hook('true', 'SubagentStop', 'reviewer') },
    [
      'hooks/hooks.json:5:21 warning dead-matcher: matcher "reviewer" never fires: a plugin\'s agent carries the plugin\'s name',
    ],
  ],
  [
    'an own agent misspelt',
    { ...agentWith(), ...hook('true', 'SubagentStop', '^demo:reviwer$') },
    ['hooks/hooks.json:5:21 warning dead-matcher: matcher "^demo:reviwer$" never fires: the plugin has no such agent'],
  ],
  [
    'letter case in one of two patterns',
    hook('true', 'PreToolUse', '^Edit$|^write$'),
    ['hooks/hooks.json:5:28 warning dead-matcher: "^write$" in the matcher never fires: letter case matters'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a retired tool beside live ones', hook('true', 'PostToolUse', 'Edit|Write|MultiEdit')],
  ['the old name of Agent', hook('true', 'PreToolUse', 'Task')],
  ['both letter cases', hook('true', 'PreToolUse', 'Bash|bash')],
  ['a list with commas', hook('true', 'SessionStart', 'startup, resume')],
  ['a loose pattern that an MCP tool may fit', hook('true', 'PreToolUse', '.*deploy.*')],
  ['a tool of a server of the user', hook('true', 'PreToolUse', 'mcp__github__create_issue')],
  ['an agent of Claude Code', hook('true', 'SubagentStop', 'Explore')],
  ['a pattern that would backtrack for ever', hook('true', 'PreToolUse', `${'(.*)*'.repeat(30)}!`)],
  ['a pattern with many choices', hook('true', 'PreToolUse', `${'(.|.|.)'.repeat(25)}!`)],
  ['an own agent with its scope', { ...agentWith(), ...hook('true', 'SubagentStop', '^demo:reviewer$') }],
  ['a pattern for agents to come', { ...agentWith(), ...hook('true', 'SubagentStop', '^demo:test.+$') }],
  ['a choice inside a group', hook('true', 'PreToolUse', '^Web(Fetch|Search)$')],
  ['a group that repeats', hook('true', 'PreToolUse', '^(.|.|.|.|.)+ $')],
  ['a pattern with a group, which an MCP tool may fit', hook('true', 'PreToolUse', 'deploy(ment)')],
  ['the start of a pattern that an MCP tool may fit', hook('true', 'PreToolUse', '^[a-z]+_query')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['|', 'use the name of a tool'],
  ['^Deploy$', 'use the name of a tool'],
  ['mcp__db__query', 'write "mcp__plugin_demo_db__query"'],
  ['mcp_github', 'write "mcp__<server>__.*" for every tool of a server'],
])('the advice on %j', async (matcher, help) => {
  expect(await adviceOf({ ...server('db'), ...hook('true', 'PreToolUse', matcher) })).toEqual([help]);
});

test.each([
  ['PreToolUse', 'mcp__db__query'],
  ['SubagentStop', 'reviewer'],
])("a project's own names need no scope: %s %s", async (event, matcher) => {
  const settings = hook('true', event, matcher)['hooks/hooks.json'];
  expect(await findingsOf({ ...inProject({ ...agentWith(), 'settings.json': settings }), ...server('db') })).toEqual(
    [],
  );
});

test('a pattern too long to try quickly is left alone', async () => {
  const pattern = (length) => hook('true', 'PreToolUse', `git ${'x'.repeat(length)}.*`);
  expect(await findingsOf(pattern(20))).toHaveLength(1);
  expect(await findingsOf(pattern(200))).toEqual([]);
});
