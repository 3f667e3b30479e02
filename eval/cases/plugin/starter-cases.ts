import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CaseListReport } from '../../core/cases-report.ts';
import { UsageError } from '../../core/errors.ts';
import { isStopEvent } from '../../core/host/events.ts';
import type { JsonObject } from '../../core/objects.ts';
import { wordsOf } from '../../core/text.ts';
import type { Hook } from '../../loader/model.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { fireEvent } from '../../runtime/fire-event.ts';
import { buildInput } from '../../runtime/hook-input.ts';
import type { PluginSource } from '../../runtime/install.ts';
import { sampleEvents } from '../../runtime/sample-events.ts';
import { choosePolicy, type PolicyOptions } from '../../sandbox/policy.ts';
import { formatLocation } from '../../source/location.ts';
import { reportPath } from '../../source/paths.ts';
import { writeWhole } from '../../source/write-whole.ts';
import { validateCases } from '../list/list-cases.ts';
import { describeFiring, isUncertain } from './describe-firing.ts';
import { InstalledPlugins } from './installed-plugins.ts';
import { liveHooks } from './send-event.ts';

const DEFAULT_FILE = 'evals/datasets/hooks.jsonl';
const MOST_SECONDS = 60;

export interface StarterOptions extends PolicyOptions {
  /** Absolute. */
  readonly file?: string;
  readonly plugin?: string;
  readonly signal: AbortSignal;
}

/** `cases init`: fires a harmless event for each thing that a hook matches, and writes down today's decisions. */
export async function writeStarterCases(workspace: Workspace, options: StarterOptions): Promise<CaseListReport> {
  const { file = resolve(workspace.root, DEFAULT_FILE), env, signal } = options;
  const name = reportPath(workspace.root, file);
  if (!/\.jsonl$/i.test(file)) throw new UsageError(`${name}: hook cases go in a .jsonl file`);
  if (existsSync(file)) throw new UsageError(`${name} is already there; name another file`);
  const plugins = await InstalledPlugins.find(workspace, env);
  const chosen =
    options.plugin === undefined ? plugins.all : [plugins.choose({ name: options.plugin, steps: [] }, file)];
  const policy = await choosePolicy(workspace.root, options);
  const warnings = new Set<string>();
  const cases = new Map<string, object>();
  try {
    for (const hooked of chosen) {
      if (typeof hooked === 'string') throw new UsageError(hooked);
      const plugin = plugins.all.length > 1 ? hooked.name : undefined;
      for (const { event, fields, skill } of eventsOf(hooked, (message) => warnings.add(message))) {
        const installed = await plugins.install(hooked, policy);
        const { firing, outcomes } = await installed.withSession({}, async (session) => {
          const input = buildInput(event, fields, session);
          const limits = { signal, mostSeconds: MOST_SECONDS };
          const fired = await fireEvent(liveHooks(hooked.plugin, skill), session, input, limits);
          return { firing: fired, outcomes: describeFiring(fired, session) };
        });
        for (const { status, at, notes } of outcomes) {
          if (status === 'untested')
            warnings.add(`the hook at ${at} has no case, nor have those beside it: ${notes[0]}`);
          if (status === 'error' || status === 'never-ran')
            warnings.add(`the hook at ${at} fails its cases: ${notes[0]}`);
        }
        if (isUncertain(firing) || firing.results.length === 0) continue;
        const id = freeId([plugin, skill, event, ...labelsOf(fields)], cases);
        const expect = { decision: firing.decision, exitSuccess: true };
        cases.set(id, { id, plugin, skill, input: { event, ...fields }, expect });
      }
    }
  } catch (error) {
    throw signal.aborted ? new UsageError('interrupted; nothing was written') : error;
  } finally {
    await plugins.close();
  }
  if (cases.size === 0) throw new UsageError(['no hook can be tested by a case', ...warnings].join('\n'));
  writeWhole(file, name, [...cases.values()].map((each) => `${JSON.stringify(each)}\n`).join(''));
  const list = validateCases(workspace, file);
  return { ...list, warnings: [...warnings, ...list.warnings] };
}

/** Each once, however many hooks it reaches. */
function eventsOf({ plugin }: PluginSource, warn: (message: string) => void) {
  const events = plugin.hooks.flatMap((hook) => {
    const samples = samplesOf(hook);
    if (samples.length === 0)
      warn(`the hook at ${formatLocation(hook.handler.at)} has no case: no known event matches it`);
    return samples.map((fields) => ({ event: hook.event, fields, skill: hook.document?.name }));
  });
  return new Map(events.map((each) => [JSON.stringify(each), each])).values();
}

/** With the fields that an author is most likely to change. */
function samplesOf(hook: Hook): JsonObject[] {
  const samples = sampleEvents(hook);
  if (hook.event === 'UserPromptSubmit') return [{ prompt: 'What does this project do?' }];
  if (!isStopEvent(hook.event)) return samples;
  return samples.flatMap((fields) => [fields, { ...fields, stop_hook_active: true }]);
}

const labelsOf = (fields: JsonObject): unknown[] =>
  Object.entries(fields).map(([name, value]) => (name === 'stop_hook_active' ? 'again' : name !== 'prompt' && value));

function freeId(parts: readonly unknown[], taken: ReadonlyMap<string, unknown>): string {
  const words = parts.flatMap((part) =>
    typeof part === 'string' ? (wordsOf(part, '-').match(/[a-z0-9]+/g) ?? []) : [],
  );
  let id = words.join('-');
  for (let n = 2; taken.has(id); n++) id = [...words, n].join('-');
  return id;
}
