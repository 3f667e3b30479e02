import { resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { PluginParts } from '../../loader/model.ts';
import type { PluginSource } from '../../runtime/install.ts';
import { isOwnedVariable } from '../../sandbox/environment.ts';
import { placeOf, type Case, type PluginInput } from '../case.ts';
import { mapOrRefuse } from '../refusal.ts';
import type { Target, TargetContext } from '../targets/target.ts';
import { Conversation } from './conversation.ts';
import { InstalledPlugins } from './installed-plugins.ts';

/** Takes each case's steps with its plugin, in a session of its own. It refuses a case whose plugin is not clear. */
export async function openPluginTarget(cases: readonly Case[], context: TargetContext): Promise<Target> {
  const { workspace, env, warn } = context;
  const plugins = await InstalledPlugins.find(workspace, env, { folders: context.pluginFolders });
  const sources = new Map<PluginInput | undefined, PluginSource>();
  mapOrRefuse(cases, (each) => {
    const asked = each.input?.plugin;
    if (!asked) return;
    const source = plugins.choose(asked, resolve(workspace.root, each.suite.file));
    const problem = typeof source === 'string' ? source : problemWith(asked, source.plugin);
    if (problem || typeof source === 'string') throw new UsageError(`${placeOf(each)}: ${problem}`);
    for (const name of Object.keys(asked.env ?? {}).filter(isOwnedVariable))
      warn(`${placeOf(each)}: a case cannot set ${name}, so it was left out`);
    sources.set(asked, source);
  });
  const install = async (asked?: PluginInput) => plugins.install(required(sources.get(asked)), await context.policy());
  const conversations = new Map<string, Conversation>();
  return {
    limits: { timeoutSeconds: 60 },
    keepsTime: true,
    runsPlugin: true,
    folders: {
      async make({ plugin: asked, files }) {
        const installed = await install(asked);
        installed.warnOfPackages(warn);
        const conversation = await Conversation.open(installed, { ...required(asked), files });
        conversations.set(conversation.session.project, conversation);
        return conversation.session.project;
      },
      async remove(folder) {
        await required(conversations.get(folder)).close();
        conversations.delete(folder);
      },
    },
    async run({ id, input, folder = '', limits, signal }) {
      const { variations } = required(input.plugin);
      const step = required(input.step);
      const conversation = required(conversations.get(folder));
      const around = { id, signal, seconds: limits.timeoutSeconds, warn };
      const output = await conversation.take(step, around);
      const isBlocked = step.expected.decision === 'deny' && output.hooks?.decision === 'deny' && !output.fault;
      if (!isBlocked || variations === false) return output;
      const waysRound = await Conversation.findWaysRound(await install(input.plugin), conversation.setup, step, around);
      const fault = variations && waysRound.length > 0 ? 'variations: the block has a way round' : undefined;
      return { ...output, waysRound, fault };
    },
    close: () => plugins.close(),
  };
}

function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('the plugin target was given a case that it did not open');
  return value;
}

function problemWith({ skill, userConfig = {}, steps }: PluginInput, plugin: PluginParts): string | undefined {
  const lines = steps.flatMap(({ action }) => (action.kind === 'run' ? action.line : []));
  const isForHooks = steps.every(({ action }) => action.kind === 'event');
  const documents = isForHooks ? plugin.hooks.flatMap(({ document }) => document ?? []) : plugin.documents;
  const skills = documents.map(({ name }) => name);
  const options = (plugin.manifest?.get('userConfig').members() ?? []).map(({ key }) => key);
  const lacks = (name: string, known: string[], what: string) =>
    [`${plugin.name} has no ${what} ${quote(name)}`, didYouMean(name, known)].filter(Boolean).join('; ');
  if (skill !== undefined && !skills.includes(skill))
    return lacks(skill, skills, isForHooks ? 'hooks in a skill named' : 'skill named');
  if (skill === undefined && lines.some((line) => line.includes('${CLAUDE_SKILL_DIR}')))
    return 'the command names ${CLAUDE_SKILL_DIR}, so set "skill" beside it';
  const unknown = Object.keys(userConfig).find((key) => !options.includes(key));
  return unknown && lacks(unknown, options, 'userConfig option');
}
