import type { Unreached } from '../../core/cases-report.ts';
import { eventNamed } from '../../core/host/events.ts';
import { holdsCall } from '../../core/host/hook-effect.ts';
import { groupBy } from '../../core/lists.ts';
import { listIn, recordIn } from '../../core/objects.ts';
import type { Hook, InstructedPlugin } from '../../loader/model.ts';
import { topOf } from '../../source/location.ts';
import { nameOf } from '../../source/paths.ts';
import type { Case, Step } from '../case.ts';
import type { InstalledPlugins } from '../plugin/installed-plugins.ts';
import { hooksReached, liveHooks } from '../plugin/send-event.ts';

type SkilledStep = Step & { readonly skill?: string };

/** The parts of each plugin that no case reaches. It runs nothing, so it knows only the tools that a case lists. */
export function findUnreached(
  plugins: InstalledPlugins,
  cases: readonly Case[],
  placeOf: (each: Case) => string,
): Unreached[] {
  const byPlugin = groupBy(cases, (each) => each.input?.plugin && plugins.choose(each.input.plugin, placeOf(each)));
  return plugins.all.flatMap((source) => {
    const steps = (byPlugin.get(source) ?? []).flatMap(
      ({ input }) => input?.plugin?.steps.map((step) => ({ ...step, skill: input.plugin?.skill })) ?? [],
    );
    const { plugin } = source;
    return [...hooksOf(plugin, steps), ...scriptsOf(plugin, steps), ...serversOf(plugin, steps)];
  });
}

function hooksOf(plugin: InstructedPlugin, steps: readonly SkilledStep[]): Unreached[] {
  const reachedBy = (some: readonly SkilledStep[]): Set<Hook> =>
    new Set(
      some.flatMap(({ action, skill }) =>
        action.kind === 'event' ? hooksReached(liveHooks(plugin, skill), action) : [],
      ),
    );
  const reached = reachedBy(steps);
  const blocking = reachedBy(steps.filter(({ expected }) => holdsCall(expected.decision)));
  return plugin.hooks.flatMap((hook): Unreached[] => {
    const { event, group, handler } = hook;
    const named = { name: [event, group.get('matcher').string].filter(Boolean).join(' '), at: handler.at };
    if (!reached.has(hook)) return [{ kind: 'hook', ...named }];
    return eventNamed(event).isGuard && !blocking.has(hook) ? [{ kind: 'guard', ...named }] : [];
  });
}

function scriptsOf({ documented }: InstructedPlugin, steps: readonly SkilledStep[]): Unreached[] {
  const runs = steps.flatMap(({ action, skill }) =>
    action.kind === 'run' ? { skill, words: action.line.split(/[\s"'/;&|()]+/) } : [],
  );
  const scripts = groupBy(
    documented.filter(({ script }) => script.exists),
    ({ script }) => script.path,
  );
  return [...scripts].flatMap(([path, commands]): Unreached[] => {
    const name = nameOf(path);
    const isNamed = (word: string) => word === name || (name.endsWith('.py') && `.${word}.py`.endsWith(`.${name}`));
    // Two skills may each have a script of one name.
    const isOwn = (skill?: string) => skill === undefined || commands.some(({ document }) => document.name === skill);
    return runs.some(({ skill, words }) => isOwn(skill) && words.some(isNamed))
      ? []
      : [{ kind: 'script', name, at: topOf(path) }];
  });
}

function serversOf({ mcpServers }: InstructedPlugin, steps: readonly Step[]): Unreached[] {
  return mcpServers.flatMap(({ key, at }): Unreached[] => {
    const own = steps.filter(({ action }) => 'server' in action && action.server === key);
    if (own.length === 0) return [{ kind: 'server', name: key, at }];
    const listed = own.flatMap(({ expected: { toolsOffered } }) => [
      ...listIn(toolsOffered),
      ...Object.keys(recordIn(toolsOffered)),
    ]);
    const uncalled = [...new Set(listed)].filter(
      (tool) => !own.some(({ action }) => action.kind === 'call' && action.tool === tool),
    );
    return uncalled.map((tool) => ({ kind: 'tool', name: `${key} ${tool}`, at }));
  });
}
