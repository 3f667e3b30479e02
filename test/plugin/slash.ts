import { expect } from 'vitest';
import { claude, promptOf, startModel } from '../support/host.ts';
import { ourPlugin } from './fixtures.ts';

/** Types a command into the real Claude Code, and gives the skillgate output that reaches the model. */
export async function slash(command, { plugin = ourPlugin, args = [], answer, ...options } = {}) {
  const model = await startModel(answer);
  const run = await claude(['-p', command, ...(plugin ? ['--plugin-dir', plugin] : []), ...args], {
    url: model.url,
    ...options,
  });
  // The host exits 0 even when it refuses the command, so only the request tells.
  const output = model.requests
    .map((request) => /<skillgate-output>(.*)<\/skillgate-output>/s.exec(promptOf(request))?.[1])
    .find(Boolean);
  expect(output, run.stdout + run.stderr).toBeDefined();
  return output.trim();
}
