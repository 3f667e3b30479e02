import { eventNamed, type HookEvent } from '../core/host/events.ts';
import type { Location } from '../core/lint-report.ts';
import { DEFAULT_PLATFORMS } from '../core/platforms.ts';
import type { ContextCost } from '../core/probe-report.ts';
import { quote } from '../core/text.ts';
import { charactersOf, listingOf } from '../lint/listing.ts';
import { placeOfPlugin, placeOfTrial, type Evidence, type Skip, type Trial } from '../lint/rules/probe/evidence.ts';
import { toolNameOf } from '../runtime/mcp/tool-names.ts';
import type { StageContext } from '../lint/stage.ts';
import type { Plugin } from '../loader/model.ts';
import { Installation } from '../runtime/install.ts';
import type { Policy } from '../sandbox/policy.ts';
import type { Data } from '../source/data.ts';
import { topOf } from '../source/location.ts';
import type { SourceFile } from '../source/source-file.ts';
import { conditionsFor } from './conditions.ts';
import { isRemoteBundle, loadInHost } from './load-in-host.ts';
import type { Testbed } from './testbed.ts';
import { tryFurther } from './try-conditions.ts';
import { moduleOf, tryModule } from './try-module.ts';
import { tryParts, type Trials, type WithTestbed } from './try-parts.ts';
import { trySkills } from './try-skills.ts';

export type PlacedSkip = Skip & { readonly at: Location };

export interface PluginResult {
  readonly evidence?: Evidence;
  readonly skips: readonly PlacedSkip[];
}

export type Limits = Pick<Testbed, 'signal' | 'seconds' | 'inTurn'> & {
  readonly policy: Policy;
  readonly onStep: () => void;
};

/** Runs what lies in the scope. There is no evidence of a plugin that has nothing there. */
export async function probePlugin(plugin: Plugin, context: StageContext, limits: Limits): Promise<PluginResult> {
  const { workspace, project, env, inScope } = context;
  const isInScope = ({ file, line }: Location) => inScope(file, line);
  const documents = plugin.documents.filter(({ file }) => inScope(file.path));
  const naming = ({ key }: Data) => documents.find(({ file }) => file.text.includes(toolNameOf(plugin, key, '')));
  const hooks = plugin.hooks.filter(({ handler }) => isInScope(handler.at));
  const servers = plugin.mcpServers.filter((server) => isInScope(server.at) || naming(server));
  const place = placeOfPlugin(plugin);
  const module = [moduleOf(plugin)].find((each) => each && (isInScope(each.data.at) || inScope(each.path)));
  if (documents.length + hooks.length + servers.length === 0 && !module && !isInScope(place)) return { skips: [] };

  const { env: values, user_config: userConfig } = project.config.plugin_probe ?? {};
  limits.signal.throwIfAborted();
  const installed = await Installation.open({ ...project, files: workspace.files, plugin }, limits.policy);
  const withTestbed: WithTestbed = (space, use) =>
    installed.withSession({ env: values, userConfig, space }, (session) => use({ ...limits, plugin, session }));
  const work = [
    plugin.kind === 'plugin' ? withTestbed(true, (testbed) => loadInHost(testbed, env)) : undefined,
    tryParts({ hooks, servers }, withTestbed).then(async (tried): Promise<Trials> => {
      const conditions = conditionsFor(plugin, project.config.portability?.platforms ?? DEFAULT_PLATFORMS);
      const further = await tryFurther(tried.hooks, conditions, withTestbed, limits.onStep);
      const withScripts = <T extends Trial>(trial: T) => ({
        ...trial,
        scripts: scriptsRunBy(trial.data, plugin).filter(({ path }) => inScope(path)),
      });
      return { hooks: further.map(withScripts), servers: tried.servers.map(withScripts) };
    }),
    trySkills(plugin, documents, { withTestbed, inTurn: limits.inTurn, config: project.config, env }),
    module && withTestbed(true, (testbed) => tryModule(module, testbed, env)),
  ] as const;
  await Promise.allSettled(work);
  await installed.close();
  const [host, trials, { skips: ofSkills, ...skills }, moduleTrial] = await Promise.all(work);

  // With a skill's name, what could not run for it is listed under the skill.
  const orElse = (at: Location, document = documents[0]) =>
    isInScope(at) || !document ? at : topOf(document.file.path);
  const labelled = (label: string, at: Location, skip?: Skip) =>
    skip ? [{ kind: skip.kind, reason: `${label}: ${skip.reason}`, at }] : [];
  const skips = [
    ...trials.hooks.flatMap((trial) => labelled(`${trial.hook.event} hook`, placeOfTrial(trial), trial.skip)),
    ...trials.servers.flatMap((trial) => {
      const { data, skip, failure } = trial;
      const unseen = failure && !isInScope(data.at) ? { kind: 'other' as const, reason: `it ${failure.what}` } : skip;
      return labelled(`server ${quote(data.key)}`, orElse(placeOfTrial(trial), naming(data)), unseen);
    }),
    ...ofSkills,
    ...labelled('hooks module', module?.data.at ?? place, moduleTrial?.skip),
    ...labelled(
      'packages',
      orElse(place),
      installed.installProblem ? { kind: 'download', reason: installed.installProblem } : undefined,
    ),
    ...bundlesOf(plugin).flatMap(({ at }) =>
      labelled('MCP bundle', at, { kind: 'download', reason: 'it is not unpacked' }),
    ),
    ...labelled('not loaded in Claude Code', orElse(place), host && 'reason' in host ? host : undefined),
  ];
  const loaded = host && 'version' in host ? host : undefined;
  return {
    evidence: { plugin, ...trials, ...skills, module: moduleTrial, host: loaded, context: costOf(plugin, trials) },
    skips,
  };
}

function scriptsRunBy(entry: Data, { programs }: Plugin): SourceFile[] {
  const followed = programs.commands.find(({ owner }) => owner === entry)?.behaviour?.files ?? [];
  const started = programs.scripts.filter(({ starts }) => starts.some(({ command }) => command?.owner === entry));
  return [...new Set([...followed, ...started.flatMap(({ file }) => file ?? [])])].filter(
    (file) => file !== entry.file,
  );
}

const bundlesOf = ({ manifest, entry }: Plugin): Data[] =>
  [manifest, entry]
    .flatMap((data) => data?.get('mcpServers').oneOrMany() ?? [])
    .filter(({ string = '' }) => isRemoteBundle(string) || /\.(mcpb|dxt)$/.test(string));

function costOf(plugin: Plugin, { hooks, servers }: Trials): ContextCost {
  const injected = (when: HookEvent['everyConversation'], subject?: string) =>
    hooks
      // A hook in front matter runs only while its skill does.
      .filter(({ hook }) => eventNamed(hook.event).everyConversation === when && !hook.document)
      .flatMap(({ answers }) => answers.flatMap((each) => (each.subject === subject ? each.effect.toModel : [])))
      .join('').length;
  const parts = {
    listing: charactersOf(listingOf(plugin)),
    tools: servers.reduce((sum, { characters }) => sum + characters, 0),
    sessionStart: injected('sessionStart', 'startup'),
    eachPrompt: injected('eachPrompt'),
  };
  return { ...parts, total: Object.values(parts).reduce((sum, part) => sum + part) };
}
