import { expect, test } from 'vitest';
import { blocksOf, claude, startModel } from '../support/host.ts';
import { pluginFolder } from '../support/lint.ts';
import {
  connectFirst,
  DROPPED_TOOLS,
  KEPT_TOOLS,
  SERVER_BEHAVIOURS,
  serverWith,
  TOOL_RESULTS,
  UNSEEN_TOOLS,
} from '../support/servers.ts';

const PREFIX = 'mcp__plugin_demo_notes__';

async function converse(files, calls = []) {
  const { url, requests } = await startModel(() =>
    requests.length === 1 && calls.length > 0 ? calls : [{ type: 'text', text: 'ok' }],
  );
  const flags = ['--output-format', 'stream-json', '--verbose', '--allowedTools', `${PREFIX}add`];
  const { stdout } = await claude(['-p', 'Hi', '--plugin-dir', pluginFolder(files), ...flags], { url });
  const init = JSON.parse(stdout.split('\n').find((line) => line.includes('"init"')));
  const tools = requests[0].tools
    .filter(({ name }) => name.startsWith(PREFIX))
    .map((tool) => ({ ...tool, name: tool.name.slice(PREFIX.length) }));
  return { tools: init.mcp_servers[0].status === 'failed' ? undefined : tools, requests };
}

test.each(SERVER_BEHAVIOURS)('Claude Code, with a server that %s', async (_, code, names) => {
  const { tools } = await converse(serverWith({ code }));
  expect(tools?.map(({ name }) => name)).toEqual(names);
});

test('we keep the tools that the model gets', async () => {
  const files = serverWith({ tools: [...DROPPED_TOOLS, ...KEPT_TOOLS, ...UNSEEN_TOOLS] });
  const shapeOf = ({ name, description, inputSchema, input_schema: { properties, required } = inputSchema }) => [
    name,
    // Where it joins branches, Claude Code adds a sentence.
    { properties, required, description: ['either', 'both'].includes(name) || description },
  ];
  const { tools: ours } = await (await connectFirst(files, { sandbox: true })).listTools();
  const { tools: theirs } = await converse(files);
  expect(Object.fromEntries(ours.map(shapeOf))).toEqual(Object.fromEntries(theirs.map(shapeOf)));
});

test('the model reads of a result what we give', async () => {
  const calls = TOOL_RESULTS.map(([result]) => ({ type: 'tool_use', name: `${PREFIX}add`, input: { result } }));
  const { requests } = await converse(serverWith(), calls);
  const read = blocksOf(requests[1])
    .filter(({ type }) => type === 'tool_result')
    .map(({ content, is_error: isError = false }) => ({
      isError,
      text: (content.map?.(({ text }) => text).join('\n') ?? content).split('\n\n<system-reminder>')[0],
    }));
  expect(read).toEqual(TOOL_RESULTS.map(([, each]) => each));
});
