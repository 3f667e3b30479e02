import { expect, test } from 'vitest';
import { hook, skillBody, skillRunning } from '../../../eval/lint/examples.ts';
import { inProject } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { execHook, ROOT, server, SH } from '../../support/programs.ts';

test.each([
  [
    'the syntax of cmd.exe',
    hook('node "%CLAUDE_PLUGIN_ROOT%/a.js"'),
    ['hooks/hooks.json:8:30 critical unexpanded-variable: %CLAUDE_PLUGIN_ROOT% is not how a variable is written'],
  ],
  [
    'round brackets',
    hook('sh "$(CLAUDE_PLUGIN_ROOT)/a.sh"'),
    ['hooks/hooks.json:8:32 critical unexpanded-variable: CLAUDE_PLUGIN_ROOT is not how a variable is written'],
  ],
  [
    'no braces in an inline command',
    skillBody('!`ls "$CLAUDE_PLUGIN_ROOT"`'),
    [
      'skills/ship/SKILL.md:4:7 critical unexpanded-variable: $CLAUDE_PLUGIN_ROOT is not replaced here, and the shell has no such variable',
    ],
  ],
  [
    'a default in an inline command',
    skillBody('!`ls "${CLAUDE_PLUGIN_ROOT:-.}"`'),
    [
      'skills/ship/SKILL.md:4:7 warning unexpanded-variable: ${CLAUDE_PLUGIN_ROOT:-.} is not replaced here, and the shell has no such variable',
    ],
  ],
  [
    'no braces in a server',
    server('node', ['$CLAUDE_PLUGIN_ROOT/a.js']),
    [
      '.mcp.json:6:10 critical unexpanded-variable: $CLAUDE_PLUGIN_ROOT stays as text, since no shell reads this command',
    ],
  ],
  [
    'the home folder in exec form',
    execHook('sh', '~/a.sh'),
    ['hooks/hooks.json:10:16 critical unexpanded-variable: ~ stays as text, since no shell reads this command'],
  ],
  [
    'single quotes in a hook',
    hook(`sh '${ROOT}/a.sh'`),
    [
      'hooks/hooks.json:8:28 critical unexpanded-variable: ${CLAUDE_PLUGIN_ROOT} stays as text, since it is in single quotes or escaped',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['no braces in a hook', hook('ls "$CLAUDE_PLUGIN_ROOT"')],
  ['single quotes in an inline command', skillBody("!`cat '${CLAUDE_SKILL_DIR}/SKILL.md'`")],
  ['a shell in a server', { ...server('sh', ['-c', '"$CLAUDE_PLUGIN_ROOT/a.sh"']), 'a.sh': SH }],
  ['variables of other languages', hook("awk '$NF' | jq '$ENV.CLAUDE_PLUGIN_ROOT'")],
  ['the project with a default', skillRunning('!`ls "${CLAUDE_PROJECT_DIR:-.}"`')],
  [
    "a default for the plugin root in a project's server",
    { ...inProject({ 'settings.json': {} }), ...server('db', ['${CLAUDE_PLUGIN_ROOT:-.}']) },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

const HTTP = { type: 'http', url: 'https://example.com/' };

test("finds a variable without braces in a server's headers or env", async () => {
  const servers = { a: { ...HTTP, headers: { A: 'Bearer $TOKEN' } }, b: { command: 'b', env: { KEY: '$KEY' } } };
  expect(await findingsOf({ '.mcp.json': servers })).toEqual([
    '.mcp.json:6:20 warning unexpanded-variable: $TOKEN stays as text, since no shell reads this value',
    '.mcp.json:12:15 warning unexpanded-variable: $KEY stays as text, since no shell reads this value',
  ]);
  expect(await findingsOf({ '.mcp.json': { b: { command: 'b', env: { A: '${KEY}', B: 'pa$SWORD' } } } })).toEqual([]);
});

test('finds a header variable that an http hook may not read', async () => {
  const handler = { ...HTTP, headers: { A: 'Bearer ${TOKEN}' } };
  expect(await findingsOf(hook(handler))).toEqual([
    'hooks/hooks.json:10:28 warning unexpanded-variable: ${TOKEN} is sent empty, since "allowedEnvVars" does not list it',
  ]);
  expect(await findingsOf(hook({ ...handler, allowedEnvVars: ['TOKEN'] }))).toEqual([]);
});

test.each([
  [{ ...HTTP, url: 'https://example.com/?key=$KEY&a=b' }],
  [{ command: 'a', env: { A: '$CLAUDE_PLUGIN_DATA' } }],
  [{ command: 'a', env: { A: '$CLAUDE_PLUGIN_ROOT' } }],
  [{ command: 'a', env: { A: '$CLAUDE_PLUGIN_ROOT/a' } }],
])('finds it once in %j', async (definition) => {
  expect(await findingsOf({ '.mcp.json': { a: definition } })).toEqual([expect.stringContaining('stays as text')]);
});

test('a server gets the default of the plugin root, never the root', async () => {
  const args = ['${CLAUDE_PLUGIN_ROOT:-.}/main.js', '${LEVEL:-1}'];
  expect(await findingsOf({ '.mcp.json': { mcpServers: { db: { command: 'node', args } } } })).toEqual([
    '.mcp.json:6:10 warning unexpanded-variable: ${CLAUDE_PLUGIN_ROOT:-.} always becomes its default here',
  ]);
});

test.each([
  [
    'node "{{hooksDir}}/a.js"',
    [
      'hooks/hooks.json:8:30 warning unexpanded-variable: {{hooksDir}} stays as text, since Claude Code fills in no such placeholder',
    ],
  ],
  ['prettier --write {{tool_input.file_path}}', [expect.stringContaining('{{tool_input.file_path}} stays as text')]],
  ['sh {{CLAUDE_PLUGIN_ROOT}}/a.sh', [expect.stringContaining('is not how a variable is written')]],
  ["tool ps --format '{{.Names}}'", []],
  ["grep -r '{{name}}' .", []],
])('a placeholder in %s', async (command, findings) => {
  expect(await findingsOf(hook(command))).toEqual(findings);
});

test.each([
  ['the project with no braces', skillRunning('!`ls "$CLAUDE_PROJECT_DIR"`'), 'warning'],
  ['a path that is tested first', skillRunning('!`[ -d "$CLAUDE_PLUGIN_ROOT" ] && echo a || echo b`'), 'warning'],
  ['a default in exec form', execHook('sh', '${CLAUDE_PLUGIN_ROOT:-.}/a.sh'), 'critical'],
  ["another variable than Claude Code's in exec form", execHook('sh', '${HOME}/a.sh'), 'critical'],
])('%s is %#', async (_, files, severity) => {
  expect(await severitiesOf(files)).toEqual([`${severity} unexpanded-variable`]);
});
