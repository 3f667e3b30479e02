import { onTestFinished } from 'vitest';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { fireEvent } from '../../eval/runtime/fire-event.ts';
import { buildInput } from '../../eval/runtime/hook-input.ts';
import { installPlugin } from '../../eval/runtime/install.ts';
import { openSession } from '../../eval/runtime/session.ts';
import { cleanEnv } from './cli.ts';
import { folder } from './folder.ts';
import { fieldsOf, outcomeOf, pluginOf } from './hook-behaviours.ts';
import { pluginFolder } from './lint.ts';

export const command = (text, more) => ({ type: 'command', command: text, ...more });

/** Installs the first plugin of a root until the test ends. */
export async function installFirst(root, options) {
  const project = await loadProject(openWorkspace(root), cleanEnv());
  const installed = await installPlugin(root, project, project.plugins[0], options);
  onTestFinished(installed.remove);
  return installed;
}

/** Fires one event at a plugin that has `handlers` on it, and the files `plugin`. */
export async function fire(event, handlers, { input = {}, plugin = {}, matcher, user, signal, ...options } = {}) {
  const hooks = { [event]: [{ matcher, hooks: handlers }] };
  const installed = await installFirst(pluginFolder({ 'hooks/hooks.json': { hooks }, ...plugin }));
  const session = openSession(installed, cleanEnv(user), options);
  const limits = { signal: signal ?? new AbortController().signal, mostSeconds: options.mostSeconds };
  return { ...(await fireEvent(installed.plugin.hooks, session, buildInput(event, input, session), limits)), session };
}

/** One row of hook-behaviours.ts, through our own runner. */
export async function ourOutcome(event, handlers) {
  const installed = await installFirst(folder(pluginOf(event, handlers)));
  const session = openSession(installed, cleanEnv(), { userConfig: handlers.userConfig });
  const input = buildInput(event, fieldsOf(event), session);
  const firing = await fireEvent(installed.plugin.hooks, session, input, { signal: new AbortController().signal });
  return outcomeOf({
    decision: firing.decision,
    toModel: firing.toModel.join('\n'),
    isRewritten: firing.updatedInput?.command === 'touch other rewritten',
    isError: firing.results.some(({ effect }) => effect.isError),
  });
}
