import { placeInConversation } from '../core/host/events.ts';
import { groupBy } from '../core/lists.ts';
import { writtenIntoPlugin, type HookTrial, type ServerTrial, type Trial } from '../lint/rules/probe/evidence.ts';
import { toolNameOf } from '../runtime/mcp/tool-names.ts';
import type { Hook } from '../loader/model.ts';
import type { Data } from '../source/data.ts';
import type { Testbed } from './testbed.ts';
import { tryHook } from './try-hook.ts';
import { tryServer } from './try-server.ts';

export interface Parts {
  readonly hooks: readonly Hook[];
  readonly servers: readonly Data[];
}

export interface Trials {
  readonly hooks: readonly HookTrial[];
  readonly servers: readonly ServerTrial[];
}

/** Opens a new session for one piece of work. */
export type WithTestbed = <T>(space: boolean, use: (testbed: Testbed) => Promise<T>) => Promise<T>;

/**
 * Runs hooks and servers side by side, as one conversation would. That cannot tell which of them wrote a file or
 * tried the network, or whether the space in the path or a busy machine was to blame. So after any such trouble they run again, one at a
 * time: with no space in the path, and then with one if that mended anything.
 */
export async function tryParts({ hooks, servers }: Parts, withTestbed: WithTestbed): Promise<Trials> {
  if (hooks.length + servers.length === 0) return { hooks: [], servers: [] };
  // Later hooks may read what earlier ones wrote.
  const parts = {
    hooks: hooks.toSorted((a, b) => placeInConversation(a.event) - placeInConversation(b.event)),
    servers,
  };
  const first = await withTestbed(true, (testbed) => tryTogether(parts, testbed));
  const all = [...first.hooks, ...first.servers];
  const isShared = (trial: Trial) =>
    writtenIntoPlugin(trial).length > 0 ||
    trial.runs.some((run) => run.network.length > 0 || (trial.skip && run.triedClosedPort));
  if (all.every((trial) => hangs(trial) || !(trial.failure || isShared(trial)))) return first;
  const plain = await withTestbed(false, (testbed) => tryInTurn(first, testbed));
  const failedBefore = new Set(
    all.flatMap(({ data, failure }) => (failure && failure.kind !== 'late' && failure.kind !== 'slow' ? data : [])),
  );
  const isMended = ({ data, failure }: Trial) => !failure && failedBefore.has(data);
  if (![...plain.hooks, ...plain.servers].some(isMended)) return plain;
  const spaced = await withTestbed(true, (testbed) => tryInTurn(first, testbed));
  const blame = <T extends Trial>(trials: readonly T[], others: readonly T[]) =>
    trials.map((trial, i) => (isMended(trial) ? { ...trial, failureOnSpace: others[i]?.failure } : trial));
  return { hooks: blame(plain.hooks, spaced.hooks), servers: blame(plain.servers, spaced.servers) };
}

async function tryTogether({ hooks, servers }: Parts, testbed: Testbed): Promise<Trials> {
  const started = Promise.all(servers.map((server) => tryServer(server, testbed)));
  const fire = async () => {
    const trials: HookTrial[] = [];
    for (const group of groupBy(hooks, ({ event }) => event).values()) {
      const namesTools = group.some((hook) => hook.group.get('matcher').string?.includes('mcp'));
      const tools = namesTools ? toolsOf(await started, testbed) : [];
      trials.push(...(await Promise.all(group.map((hook) => tryHook(hook, tools, testbed)))));
    }
    return trials;
  };
  const [hookTrials, serverTrials] = await Promise.all([fire(), started]);
  return { hooks: hookTrials, servers: serverTrials };
}

async function tryInTurn(first: Trials, testbed: Testbed): Promise<Trials> {
  const repeat = <T extends Trial>(trial: T, run: () => Promise<T>) => (hangs(trial) ? trial : run());
  const servers: ServerTrial[] = [];
  const hooks: HookTrial[] = [];
  const tools = toolsOf(first.servers, testbed);
  for (const trial of first.hooks) hooks.push(await repeat(trial, () => tryHook(trial.hook, tools, testbed)));
  for (const trial of first.servers) servers.push(await repeat(trial, () => tryServer(trial.data, testbed)));
  return { hooks, servers };
}

/** A busy machine does not explain it, and to wait for it again would double the run. */
const hangs = ({ failure, milliseconds }: Trial): boolean =>
  failure?.kind === 'hang' || (failure?.kind === 'slow' && milliseconds > 8000);

const toolsOf = (servers: readonly ServerTrial[], { plugin }: Testbed): string[] =>
  servers.flatMap(({ data, tools = [] }) => tools.map((tool) => toolNameOf(plugin, data.key, tool)));
