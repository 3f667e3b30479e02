import { resolve } from 'node:path';
import type { HookOutcome } from '../../core/cases-report.ts';
import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import { fireEvent, type Firing } from '../../runtime/fire-event.ts';
import { buildInput } from '../../runtime/hook-input.ts';
import type { PluginSource } from '../../runtime/install.ts';
import type { Session } from '../../runtime/session.ts';
import { isOwnedVariable } from '../../sandbox/environment.ts';
import { formatLocation } from '../../source/location.ts';
import { placeOf, type Case, type CaseInput, type HookEvent, type Output } from '../case.ts';
import { mapOrRefuse } from '../refusal.ts';
import type { Target, TargetContext } from '../targets/target.ts';
import { describeFiring, isUncertain } from './describe-firing.ts';
import { InstalledPlugins, liveHooks } from './installed-plugins.ts';

/** Sends each case's event to its plugin's hooks, in a session of its own. It refuses a case that names no plugin. */
export async function openHooksTarget(cases: readonly Case[], context: TargetContext): Promise<Target> {
  const { workspace, env, warn } = context;
  const plugins = await InstalledPlugins.find(workspace, env, context.pluginFolders);
  const wiring = new Map<CaseInput, { hooked: PluginSource; event: HookEvent; expectsExit: boolean }>();
  mapOrRefuse(cases, (each) => {
    if (!each.input?.hook) return;
    const event = each.input.hook;
    const hooked = plugins.choose(event.plugin, resolve(workspace.root, each.suite.file));
    const problem = typeof hooked === 'string' ? hooked : problemWith(event, hooked);
    if (problem || typeof hooked === 'string') throw new UsageError(`${placeOf(each)}: ${problem}`);
    for (const name of Object.keys(event.env ?? {}).filter(isOwnedVariable))
      warn(`${placeOf(each)}: a case cannot set ${name}, so it was left out`);
    wiring.set(each.input, { hooked, event, expectsExit: each.checks.some(({ needs }) => needs === 'exit') });
  });
  const sessions = new Map<string, Session>();
  const required = <T>(value: T | undefined): T => {
    if (value === undefined) throw new Error('the hooks target was given a case that it did not open');
    return value;
  };
  return {
    offers: ['folder', 'exit', 'hooks'],
    limits: { timeoutSeconds: 60 },
    keepsTime: true,
    runsPlugin: true,
    folders: {
      async make(input) {
        const { hooked, event } = required(wiring.get(input));
        const installed = await plugins.install(hooked, await context.policy());
        // With no space in its paths: a missing quote is the linter's to report, and would fail every case alike.
        const session = await installed.openSession({ ...event, files: input.files });
        sessions.set(session.project, session);
        return session.project;
      },
      async remove(folder) {
        await required(sessions.get(folder)).close();
        sessions.delete(folder);
      },
    },
    async run({ id, input, folder = '', limits, signal }) {
      const { hooked, event, expectsExit } = required(wiring.get(input));
      const session = required(sessions.get(folder));
      const hooks = liveHooks(hooked.plugin, event.skill);
      const sent = buildInput(event.event, event.fields, session);
      const firing = await fireEvent(hooks, session, sent, { signal, mostSeconds: limits.timeoutSeconds });
      const outcomes = describeFiring(firing, session);
      for (const { status, at, notes } of outcomes) {
        if (status === 'untested') warn(`the hook at ${at} was not tested: ${notes[0]}`);
        if (status === 'error' && !expectsExit)
          warn(`${id}: Claude Code shows an error for the hook at ${at}: ${notes[0]}`);
      }
      for (const { hook, run } of firing.results) {
        const [host] = run.network;
        if (host) warn(`the hook at ${formatLocation(hook.handler.at)} tried to reach ${host}, which was refused`);
      }
      if (session.installed.lacksPackages)
        warn(`${hooked.plugin.name} ran without its packages; install them in its folder`);
      return { ...outputOf(firing, outcomes, expectsExit), show: session.show };
    },
    close: () => plugins.close(),
  };
}

function problemWith({ skill, userConfig = {} }: HookEvent, { plugin }: PluginSource): string | undefined {
  const skills = plugin.hooks.flatMap(({ document }) => document?.name ?? []);
  const options = (plugin.manifest?.get('userConfig').members() ?? []).map(({ key }) => key);
  const lacks = (name: string, known: string[], what: string) =>
    [`${plugin.name} has no ${what} ${quote(name)}`, didYouMean(name, known)].filter(Boolean).join('; ');
  if (skill !== undefined && !skills.includes(skill)) return lacks(skill, skills, 'hooks in a skill named');
  const unknown = Object.keys(userConfig).find((key) => !options.includes(key));
  return unknown && lacks(unknown, options, 'userConfig option');
}

/** A hook that never ran always fails its case, or a broken guard would pass for one that blocks. */
function outputOf(firing: Firing, outcomes: readonly HookOutcome[], expectsExit: boolean): Output {
  const { decision, toModel, toUser, updatedInput, stops } = firing;
  const first = (wanted: HookOutcome['status'], what: string) => {
    const found = outcomes.find(({ status }) => status === wanted);
    return found && `the hook at ${found.at} ${what}`;
  };
  return {
    text: toModel.join('\n'),
    hooks: { decision, updatedInput, stops, toUser: toUser.join('\n'), outcomes },
    failure: first('never-ran', 'never ran') ?? (expectsExit ? first('error', 'ended in a hook error') : undefined),
    error: isUncertain(firing) ? first('untested', 'was not tested, so the decision is not known') : undefined,
  };
}
