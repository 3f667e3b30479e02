import { onTestFinished } from 'vitest';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { fireEvent } from '../../eval/runtime/fire-event.ts';
import { buildInput } from '../../eval/runtime/hook-input.ts';
import { Installation } from '../../eval/runtime/install.ts';
import { choosePolicy } from '../../eval/sandbox/policy.ts';
import { cleanEnv } from './cli.ts';
import { folder } from './folder.ts';
import { fieldsOf, outcomeOf, pluginOf } from './hook-behaviours.ts';
import { pluginFolder } from './lint.ts';

export const command = (text, more) => ({ type: 'command', command: text, ...more });

/** Installs the first plugin of a root until the test ends. Only end-to-end tests may ask for the sandbox. */
export async function installFirst(root, { user, sandbox = false } = {}) {
  const workspace = openWorkspace(root);
  const env = cleanEnv(user);
  const project = await loadProject(workspace, env);
  const source = { ...project, files: workspace.files, plugin: project.plugins[0] };
  const installed = await Installation.open(source, await choosePolicy(root, { env, sandbox }));
  onTestFinished(() => installed.close());
  return installed;
}

/** Fires one event at a plugin that has `handlers` on it, and the files `plugin`. */
export async function fire(event, handlers, { input = {}, plugin = {}, matcher, user, signal, ...options } = {}) {
  const hooks = { [event]: [{ matcher, hooks: handlers }] };
  const installed = await installFirst(pluginFolder({ 'hooks/hooks.json': { hooks }, ...plugin }), { user });
  const session = await installed.openSession({ space: true, ...options });
  const limits = { signal: signal ?? new AbortController().signal, mostSeconds: options.mostSeconds };
  return { ...(await fireEvent(installed.plugin.hooks, session, buildInput(event, input, session), limits)), session };
}

/** One row of hook-behaviours.ts, through our own runner. */
export async function ourOutcome(event, handlers, options) {
  const installed = await installFirst(folder(pluginOf(event, handlers)), options);
  const session = await installed.openSession({ space: true, userConfig: handlers.userConfig });
  const input = buildInput(event, fieldsOf(event), session);
  const firing = await fireEvent(installed.plugin.hooks, session, input, { signal: new AbortController().signal });
  return outcomeOf({
    decision: firing.decision,
    toModel: firing.toModel.join('\n'),
    isRewritten: firing.updatedInput?.command === 'touch other rewritten',
    isError: firing.results.some(({ effect }) => effect.isError),
  });
}
