// The only file here that touches `process`. These scripts import nothing but Node, since an install copies this folder alone.
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { answer } from './answer.mjs';

const [task = '', ...words] = process.argv.slice(2);
const input = process.stdin.isTTY ? '' : await text(process.stdin);
const context = {
  cwd: process.cwd(),
  env: process.env,
  node: process.execPath,
  nodeVersion: process.versions.node,
  pluginRoot: fileURLToPath(new URL('..', import.meta.url)),
  // The host ends an inline command after two minutes, and its output is then lost.
  deadline: AbortSignal.timeout(100_000),
};
process.stdout.write(await answer(task, input, context, words));
