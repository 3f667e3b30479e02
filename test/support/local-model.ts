import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { cleanEnv, projectRoot, start } from './cli.ts';
import { folder } from './folder.ts';

/** What a download may need of the real environment: the hub's settings, a proxy and its certificates. No key. */
const FOR_DOWNLOADS = /^(HF_HUB_\w+|HF_HOME|HF_ENDPOINT|(https?|no)_proxy|SSL_CERT_\w+|REQUESTS_CA_BUNDLE)$/i;
const CANNOT_DOWNLOAD = 3;

/** Downloads a model as GGUF. Gives its `file`, or says what is `missing`. */
export async function fetchModel(name) {
  if (spawnSync('llama-server', ['--version'], { env: cleanEnv() }).error)
    return { missing: 'llama-server is not on the PATH' };
  const python = process.env.SKILLGATE_TEST_PYTHON ?? 'python3';
  if (spawnSync(python, ['-c', 'import gguf, huggingface_hub'], { env: cleanEnv() }).status !== 0)
    return { missing: `${python} lacks the packages in test/model/requirements.txt` };

  const file = join(folder(), 'model-q8.gguf');
  const env = Object.fromEntries(Object.entries(process.env).filter(([each]) => FOR_DOWNLOADS.test(each)));
  const { code, stderr } = await start(python, [join(projectRoot, 'test/model/fetch_model.py'), name, file], { env });
  if (code === CANNOT_DOWNLOAD) return { missing: stderr.trim() };
  if (code !== 0) throw new Error(stderr);
  return { file };
}

/** A copy of a model with coarser weights. */
export async function requantize(file, kind) {
  const copy = join(folder(), `model-${kind}.gguf`);
  const { code, stderr } = await start('llama-quantize', ['--allow-requantize', file, copy, kind, '1']);
  if (code !== 0) throw new Error(stderr);
  return copy;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves a model with llama.cpp on loopback until the test ends. Gives the variables that lead both providers to it. */
export async function serveModel(file) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const flags = `--host 127.0.0.1 --port ${port} --threads 1 --parallel 1 --ctx-size 2048`.split(' ');
  const server = spawn('llama-server', ['--model', file, ...flags], {
    env: cleanEnv({ MKL_NUM_THREADS: '1' }),
    stdio: 'ignore',
  });
  onTestFinished(() => void server.kill('SIGKILL'));
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode !== null) throw new Error(`llama-server cannot serve ${file}`);
    await delay(200);
  }
  return { OPENAI_BASE_URL: `${url}/v1`, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'made-up-key' };
}
