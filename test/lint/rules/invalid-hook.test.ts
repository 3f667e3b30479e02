import { expect, test } from 'vitest';
import { hook, skillWith } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'no type',
    hook({ command: 'true' }),
    ['hooks/hooks.json:6:11 critical invalid-hook: hooks.PreToolUse[0].hooks[0] lacks "type"'],
  ],
  [
    'an unknown type',
    hook({ type: 'comand', command: 'true' }),
    [
      'hooks/hooks.json:7:21 critical invalid-hook: hooks.PreToolUse[0].hooks[0].type must be "command", "http", "mcp_tool", "prompt" or "agent", but is "comand"',
    ],
  ],
  [
    'no command',
    hook({ type: 'command' }, 'Stop'),
    ['hooks/hooks.json:6:11 critical invalid-hook: hooks.Stop[0].hooks[0] lacks "command"'],
  ],
  [
    'a time-out of zero',
    hook({ type: 'command', command: 'true', timeout: 0 }),
    ['hooks/hooks.json:9:24 critical invalid-hook: hooks.PreToolUse[0].hooks[0].timeout must be > 0, but is 0'],
  ],
  [
    'a URL with no scheme',
    hook({ type: 'http', url: 'example.com/hook' }),
    [
      'hooks/hooks.json:8:20 critical invalid-hook: hooks.PreToolUse[0].hooks[0].url must be a URL, but is "example.com/hook"',
    ],
  ],
  [
    'an MCP hook with no tool',
    hook({ type: 'mcp_tool', server: 'db' }),
    ['hooks/hooks.json:6:11 critical invalid-hook: hooks.PreToolUse[0].hooks[0] lacks "tool"'],
  ],
  [
    'a handler where a group belongs',
    { 'hooks/hooks.json': { hooks: { Stop: [{ type: 'command', command: 'true' }] } } },
    ['hooks/hooks.json:4:7 critical invalid-hook: hooks.Stop[0] lacks "hooks"'],
  ],
  [
    'a group where a list belongs',
    { 'hooks/hooks.json': { hooks: { Stop: { hooks: [] } } } },
    ['hooks/hooks.json:3:13 critical invalid-hook: hooks.Stop must be a list, but is {"hooks":[]}'],
  ],
  [
    'a list of events',
    { 'hooks/hooks.json': { hooks: [] } },
    ['hooks/hooks.json:2:12 critical invalid-hook: hooks must be an object of events, but is []'],
  ],
  [
    'an empty object',
    { 'hooks/hooks.json': {} },
    ['hooks/hooks.json:1:1 warning invalid-hook: the top level must be an object with "hooks"'],
  ],
  [
    'a description that is no text',
    { 'hooks/hooks.json': { description: 5, hooks: {} } },
    ['hooks/hooks.json:2:18 critical invalid-hook: description must be a string, but is 5'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'every field of a command hook',
    hook({ type: 'command', command: 'echo', args: ['a'], async: true, onFailure: 'block', timeout: 0.5 }),
  ],
  ['a file of hook modules', { 'hooks/hooks.json': { modules: [] } }],
  ['a description', { 'hooks/hooks.json': { description: 'Guards.', hooks: {} } }],
  ['a skill whose hooks are left empty', skillWith('hooks:')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['[]', 'warning'],
  ['[{}]', 'critical'],
])('a hooks file of %s is %s', async (text, severity) => {
  expect(await severitiesOf({ 'hooks/hooks.json': text })).toEqual([`${severity} invalid-hook`]);
});
