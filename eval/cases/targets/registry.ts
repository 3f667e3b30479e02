import { UsageError } from '../../core/errors.ts';
import { lookUp } from '../../core/objects.ts';
import { listChoices, quote } from '../../core/text.ts';
import type { OpenTarget } from './target.ts';

const targets: Readonly<Record<string, () => Promise<OpenTarget>>> = {
  echo: async () => (await import('./echo.ts')).echoTarget,
  http: async () => (await import('./http.ts')).httpTarget,
  command: async () => (await import('./command.ts')).commandTarget,
  agent: async () => (await import('./agent.ts')).agentTarget,
  // It takes the cases that the agent takes. replay/replayer.ts then stands in for the model.
  replay: async () => (await import('./agent.ts')).agentTarget,
};

export const TARGET_NAMES = Object.keys(targets);

export function findTarget(name: string): Promise<OpenTarget> {
  const load = lookUp(targets, name);
  if (!load) throw new UsageError(`unknown target ${quote(name)}; use ${listChoices(TARGET_NAMES)}`);
  return load();
}
