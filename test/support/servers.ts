// Servers that are odd in one way each. test/runtime/servers.test.ts holds our client to what is listed here, and
// test/e2e/servers.test.ts holds Claude Code to the same.
import { expect } from 'vitest';
import { connectServer } from '../../eval/runtime/mcp/connect.ts';
import { installFirst } from './runtime.ts';
import { pluginFolder } from './lint.ts';

const tool = (name, more) => ({ name, inputSchema: { type: 'object' }, ...more });
const taking = (name, schema) => tool(name, { inputSchema: { type: 'object', ...schema } });
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

export const KEPT_TOOLS = [
  tool('plain', { description: 'Adds.' }),
  tool('long', { description: 'x'.repeat(20_000) }),
  tool('nulls', { description: null, annotations: null, inputSchema: { type: 'object', required: null } }),
  tool('n'.repeat(128 - 'mcp__plugin_demo_notes__'.length)),
  taking('keys', { properties: { 'a.b-c': {}, ['k'.repeat(64)]: { properties: { 'a b': {} } } } }),
  taking('old', { $schema: DRAFT_7, properties: { a: { items: [{}] } } }),
  taking('either', { anyOf: [{ properties: { a: {} }, required: ['a'] }, { properties: { b: {} } }] }),
  taking('both', { allOf: [{ properties: { a: {} }, required: ['a'] }, { properties: { b: {} } }] }),
];

export const DROPPED_TOOLS = [
  { name: 'bare' },
  tool('array', { inputSchema: { type: 'array' } }),
  tool('numbered', { description: 3 }),
  tool('n'.repeat(129 - 'mcp__plugin_demo_notes__'.length)),
  taking('spaced', { properties: { 'a b': {} } }),
  taking('wide', { properties: { ['k'.repeat(65)]: {} } }),
  taking('mistyped', { properties: { a: { type: 'str' } } }),
  taking('new', { $schema: 'https://json-schema.org/draft/2020-12/schema', properties: { a: { items: [{}] } } }),
  taking('listed', { $schema: DRAFT_7, properties: [] }),
  taking('flagged', { $schema: DRAFT_7, required: true }),
];

/** Neither offered nor at fault. */
export const UNSEEN_TOOLS = [tool('plain'), tool('panel', { _meta: { ui: { visibility: ['app'] } } })];

/** A server `notes`. `code` runs first for each message, and may return. A call gives its `result` argument back. */
export const serverWith = ({ code = '', tools = [tool('add')] } = {}) => ({
  '.mcp.json': { notes: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.cjs'], alwaysLoad: true } },
  'server.cjs': `const tools = ${JSON.stringify(tools)};
const about = { protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } };
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
let waiting;
require('node:readline').createInterface(process.stdin).on('line', (line) => {
  const { id, method, params, result } = JSON.parse(line);
  const answer = (result) => send({ id, result });
  const refuse = (code = -32601) => send({ id, error: { code, message: 'not now' } });
  ${code}
  if (method === 'initialize') answer(about);
  else if (method === 'tools/list') answer({ tools });
  else if (method === 'tools/call') answer(params.arguments.result);
  else if (method && id !== undefined) refuse();
});
`,
});

const FRESH = "resultType: 'complete', ttlMs: 0, cacheScope: 'private'";
const ONLY_NEW = `if (method === 'server/discover') return answer({ ...about, supportedVersions: ['2026-07-28'], ${FRESH} });
     return method === 'tools/list' ? answer({ tools, ${FRESH} }) : refuse();`;
const onList = (code) => `if (method === 'tools/list') ${code};`;

/** What the server does, its code, and the tools that are then offered. Undefined when it does not connect. */
export const SERVER_BEHAVIOURS = [
  ['ends its list with a null cursor', onList('return answer({ tools, nextCursor: null })'), ['add']],
  ['gives one cursor for ever', onList("return answer({ tools, nextCursor: 'a' })"), ['add']],
  ['has two pages', onList("return answer(params?.cursor ? { tools } : { tools: [], nextCursor: 'a' })"), ['add']],
  ['fails its first list', onList('if ((waiting = !waiting)) return refuse(-32603)'), ['add']],
  ['exits on server/discover', "if (method === 'server/discover') process.exit(1);", ['add']],
  ['ignores server/discover', "if (method === 'server/discover') return;", ['add']],
  ['knows no initialize', ONLY_NEW, ['add']],
  [
    'starts slowly, and knows no initialize',
    `if (!waiting) (waiting = true), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3200); ${ONLY_NEW}`,
    ['add'],
  ],
  [
    'needs roots and elicitation',
    `if (method === 'initialize' && !(params.capabilities.roots && params.capabilities.elicitation)) return refuse();
     if (method === 'tools/list') return (waiting = id), send({ id: 'ask', method: 'roots/list' });
     if (result?.roots[0].uri === require('node:url').pathToFileURL('.').href.replace(/\\/$/, '')) send({ id: waiting, result: { tools } });`,
    ['add'],
  ],
  ['declares no tools', 'about.capabilities = {};', []],
  ['gives no version', 'delete about.serverInfo.version;', undefined],
  ['speaks an unknown protocol', "about.protocolVersion = '1.0';", undefined],
];

const text = (value) => ({ type: 'text', text: value });

/** What a tool gives, and what the model then reads. */
export const TOOL_RESULTS = [
  [{ content: [text('a'), text('b')] }, { isError: false, text: 'a\nb' }],
  [
    { content: [text('a')], structuredContent: { x: 1 } },
    { isError: false, text: '{"x":1}' },
  ],
  [
    { content: [text('full')], structuredContent: { x: 1 }, isError: true },
    { isError: true, text: 'full' },
  ],
  [{ content: [{ type: 'resource_link', uri: 'a:c', name: 'n' }] }, { isError: false, text: '[Resource link: n] a:c' }],
  [{ content: 'a' }, { isError: true, text: expect.stringContaining('Invalid result for tools/call') }],
];

/** Our own connection to the first server of a plugin. */
export async function connectFirst(files, options) {
  const installed = await installFirst(pluginFolder(files), options);
  const limits = { signal: new AbortController().signal, seconds: 20 };
  return connectServer(installed.plugin.mcpServers[0], await installed.openSession(), limits);
}
