import { hook, skillBody } from '../../examples.ts';
import type { Example } from '../../rule.ts';

const RUN_SCRIPT = 'node "${CLAUDE_PLUGIN_ROOT}/hooks/run.mjs"';

/** A hook that runs this JavaScript. */
export const hookRunning = (code: string, event = 'SessionStart', fields: object = {}, matcher?: string): Example => ({
  ...hook({ type: 'command', command: RUN_SCRIPT, ...fields }, event, matcher),
  'hooks/run.mjs': `${code}\n`,
});

/** A server named `notes` with one tool, `add`, that runs this JavaScript first. */
export const serverRunning = (code = ''): Example => ({
  '.mcp.json': { notes: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.mjs'] } },
  'server.mjs': `${code}\nawait import('./answer.mjs');\n`.trimStart(),
  'answer.mjs': `import { createInterface } from 'node:readline';
for await (const line of createInterface(process.stdin)) {
  const { id, params } = JSON.parse(line);
  const about = { ...params, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } };
  const tools = [{ name: 'add', inputSchema: { type: 'object' } }];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: { ...about, tools } }));
}
`,
});

/** A guard of Bash that blocks when this JavaScript holds of `command`. */
export const guardTesting = (test: string): Example =>
  hookRunning(
    `import fs from 'node:fs';
const { command = '' } = JSON.parse(fs.readFileSync(0)).tool_input;
if (${test}) process.exit(2);`,
    'PreToolUse',
    {},
    'Bash',
  );

/** A skill that tells the model to run this JavaScript. */
export const scriptRunning = (code: string, args = ''): Example => ({
  ...skillBody(`Run \`${`node "\${CLAUDE_SKILL_DIR}/run.mjs" ${args}`.trim()}\`.`),
  'skills/ship/run.mjs': `${code}\n`,
});
