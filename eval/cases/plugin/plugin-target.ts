import { resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { PluginParts } from '../../loader/model.ts';
import type { PluginSource } from '../../runtime/install.ts';
import { DATA_NAME, PROJECT_NAME, ROOT_NAME } from '../../runtime/observation.ts';
import type { Session } from '../../runtime/session.ts';
import { isOwnedVariable } from '../../sandbox/environment.ts';
import { placeOf, type Action, type Case, type Output, type PluginInput } from '../case.ts';
import { mapOrRefuse } from '../refusal.ts';
import type { Target, TargetContext } from '../targets/target.ts';
import { InstalledPlugins } from './installed-plugins.ts';
import { runCommand } from './run-command.ts';
import { sendEvent } from './send-event.ts';
import type { Turn } from './turn.ts';

/** Takes each case's steps with its plugin, in a session of its own. It refuses a case whose plugin is not clear. */
export async function openPluginTarget(cases: readonly Case[], context: TargetContext): Promise<Target> {
  const { workspace, env, warn } = context;
  const plugins = await InstalledPlugins.find(workspace, env, context.pluginFolders);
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
  const sessions = new Map<string, Session>();
  return {
    limits: { timeoutSeconds: 60 },
    keepsTime: true,
    runsPlugin: true,
    folders: {
      async make({ plugin: asked, files }) {
        const installed = await plugins.install(required(sources.get(asked)), await context.policy());
        if (installed.lacksPackages)
          warn(`${installed.plugin.name} ran without its packages; install them in its folder`);
        // With no space in its paths: a missing quote is the linter's to report, and would fail every case alike.
        const session = await installed.openSession({ ...asked, files });
        sessions.set(session.project, session);
        return session.project;
      },
      async remove(folder) {
        await required(sessions.get(folder)).close();
        sessions.delete(folder);
      },
    },
    async run({ id, input, folder = '', limits, signal }) {
      const { skill, steps } = required(input.plugin);
      const { action, checks } = required(input.step);
      const session = required(sessions.get(folder));
      const output = await take(action, {
        id,
        session,
        skill,
        isSetup: checks.length === 0 && steps.some((step) => step.checks.length > 0),
        expectsExit: checks.length === 0 || checks.some(({ needs }) => needs === 'exit'),
        signal,
        seconds: limits.timeoutSeconds,
        warn,
      });
      const { home, data, project, root, show } = session;
      return { ...output, show, places: { '~': home, [DATA_NAME]: data, [PROJECT_NAME]: project, [ROOT_NAME]: root } };
    },
    close: () => plugins.close(),
  };
}

function required<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('the plugin target was given a case that it did not open');
  return value;
}

export function take(action: Action, turn: Turn): Promise<Output> {
  if (action.kind === 'event') return sendEvent(action, turn);
  if (action.kind === 'run') return runCommand(action.line, turn);
  throw new Error('tools');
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
