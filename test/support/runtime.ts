import { onTestFinished } from 'vitest';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { fireEvent } from '../../eval/runtime/fire-event.ts';
import { buildInput } from '../../eval/runtime/hook-input.ts';
import { openSession } from '../../eval/runtime/session.ts';
import { stagePlugin } from '../../eval/runtime/stage.ts';
import { cleanEnv } from './cli.ts';
import { pluginFolder } from './lint.ts';

export const command = (text, more) => ({ type: 'command', command: text, ...more });

/** Stages the first plugin of a root until the test ends. */
export async function staged(root, options) {
  const project = await loadProject(openWorkspace(root), cleanEnv());
  const stage = stagePlugin(root, project, project.plugins[0], options);
  onTestFinished(stage.remove);
  return stage;
}

/** Fires one event at a plugin that has `handlers` on it, and the files `plugin`. */
export async function fire(event, handlers, { input = {}, plugin = {}, matcher, user, signal, ...options } = {}) {
  const hooks = { [event]: [{ matcher, hooks: handlers }] };
  const stage = await staged(pluginFolder({ 'hooks/hooks.json': { hooks }, ...plugin }));
  const session = openSession(stage, cleanEnv(user), options);
  const limits = { signal: signal ?? new AbortController().signal, mostSeconds: options.mostSeconds };
  return { ...(await fireEvent(stage.plugin.hooks, session, buildInput(event, input, session), limits)), session };
}
