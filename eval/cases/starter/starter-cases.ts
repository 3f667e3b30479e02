import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import {
  STARTER_KINDS,
  type CaseListReport,
  type Holds,
  type SessionsSummary,
  type StarterKind,
} from '../../core/cases-report.ts';
import { homeOf } from '../../core/environment.ts';
import { UsageError } from '../../core/errors.ts';
import { wordsOf } from '../../core/text.ts';
import { loadProject } from '../../loader/load-project.ts';
import type { Project } from '../../loader/model.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { commandsByScript } from '../../runtime/script-starts.ts';
import { choosePolicy, type PolicyOptions } from '../../sandbox/policy.ts';
import { reportPath } from '../../source/paths.ts';
import { writeWhole } from '../../source/write-whole.ts';
import type { Action } from '../case.ts';
import { placesOfIds, validateCases } from '../list/list-cases.ts';
import { InstalledPlugins, type FoundPlugin } from '../plugin/installed-plugins.ts';
import { Drafter, type Draft } from './drafter.ts';
import { draftHooks } from './hook-drafts.ts';
import { draftScripts } from './script-drafts.ts';
import { draftServers } from './server-drafts.ts';
import { draftSessions } from './session-drafts.ts';

export interface StarterOptions extends PolicyOptions {
  readonly plugin?: string;
  /** Absolute paths of transcripts, whose calls and prompts stand in place of our own. */
  readonly from?: readonly string[];
  readonly signal: AbortSignal;
  /** Hears how many of those have been tried. */
  readonly onProgress?: (done: number) => void;
}

export interface StarterCases {
  /** Where they go unless the user names a file, from the root. */
  readonly file: string;
  /** JSON Lines. Empty when nothing could be tested. */
  readonly text: string;
  readonly holds: Holds;
  readonly sessions?: readonly SessionsSummary[];
  /** What has no case, and why. */
  readonly warnings: readonly string[];
}

/** Runs each part of each plugin, and gives what it does today as cases. It writes nothing. */
export async function draftStarterCases(workspace: Workspace, options: StarterOptions): Promise<StarterCases> {
  const { env, signal, from, onProgress } = options;
  const plugins = await InstalledPlugins.find(workspace, env);
  const chosen = choose(plugins, options);
  const warnings = new Set<string>();
  const inTurn = pLimit(availableParallelism());
  const drafted: { source: FoundPlugin; drafts: Draft[] }[] = [];
  const sessions: SessionsSummary[] = [];
  let project: Project | undefined;
  const policy = chosen.length > 0 && (await choosePolicy(workspace.root, options));
  try {
    for (const source of chosen) {
      if (!policy) break;
      const warn = (message: string) => void warnings.add(chosen.length > 1 ? `${source.name}: ${message}` : message);
      const drafter = new Drafter(await plugins.install(source, policy), { signal, inTurn, warn });
      if (from) {
        const { drafts, summary } = await draftSessions(drafter, { paths: from, home: homeOf(env), onProgress });
        drafted.push({ source, drafts });
        sessions.push({ ...summary, plugin: source.name });
        continue;
      }
      const servers = await draftServers(drafter, policy.confinement !== undefined);
      const { kind, name, folder, documented } = source.plugin;
      project ??= documented.length > 0 ? await loadProject(workspace, env) : undefined;
      const whole = project?.plugins.find((each) => each.kind === kind && each.name === name && each.folder === folder);
      const hooks = await draftHooks(drafter, servers.tools);
      drafted.push({
        source,
        drafts: [...hooks, ...(whole ? await draftScripts(drafter, whole) : []), ...servers.drafts],
      });
    }
  } catch (error) {
    throw signal.aborted ? new UsageError('interrupted; nothing was written') : error;
  } finally {
    inTurn.clearQueue();
    await plugins.close();
  }
  const taken = new Set(placesOfIds(workspace).keys());
  const lines = drafted.flatMap(({ source, drafts }) =>
    drafts.map((draft) => {
      const id = freeId([chosen.length > 1 && source.name, ...draft.idea.words], taken);
      return `${JSON.stringify(caseOf(id, plugins.all.length > 1 ? source.name : undefined, draft))}\n`;
    }),
  );
  const kinds = drafted.flatMap(({ drafts }) => drafts.map(({ kind }) => kind));
  return {
    file: fileFor(chosen, options),
    text: lines.join(''),
    holds: (Object.keys(STARTER_KINDS) as StarterKind[])
      .map((kind) => ({ kind, count: kinds.filter((each) => each === kind).length }))
      .filter(({ count }) => count > 0),
    sessions: from && sessions,
    warnings: [...warnings].toSorted(),
  };
}

/** `cases init`. `file` is absolute. */
export async function writeStarterCases(
  workspace: Workspace,
  options: StarterOptions & { file?: string },
): Promise<CaseListReport> {
  const { root } = workspace;
  const file =
    options.file ??
    resolve(root, fileFor(choose(await InstalledPlugins.find(workspace, options.env), options), options));
  const name = reportPath(root, file);
  if (!/\.jsonl$/i.test(file)) throw new UsageError(`${name}: starter cases go in a .jsonl file`);
  if (existsSync(file)) throw new UsageError(`${name} is already there; name another file`);
  const { text, holds, sessions, warnings } = await draftStarterCases(workspace, options);
  const cause = options.from
    ? 'no call or prompt of these sessions gets an answer from a PreToolUse or UserPromptSubmit hook'
    : 'no hook, script or server can be tested by a case';
  if (text === '') throw new UsageError([cause, ...warnings].join('\n'));
  writeWhole(file, name, text);
  const list = validateCases(workspace, file);
  return { ...list, written: { file: name, holds }, sessions, warnings: [...warnings, ...list.warnings] };
}

/** Those that have something to try. */
function choose(plugins: InstalledPlugins, { plugin: name, from }: StarterOptions): FoundPlugin[] {
  const named = name === undefined ? undefined : plugins.choose({ name, steps: [] }, '');
  if (typeof named === 'string') throw new UsageError(named);
  return (named ? [named] : plugins.all).filter(
    ({ plugin }) =>
      plugin.hooks.length > 0 || (!from && plugin.mcpServers.length + commandsByScript(plugin.documented).length > 0),
  );
}

const fileFor = (chosen: readonly FoundPlugin[], { from }: StarterOptions): string =>
  `evals/datasets/${from ? 'sessions' : chosen.some(({ plugin }) => plugin.hooks.length > 0) ? 'hooks' : 'plugin'}.jsonl`;

function caseOf(id: string, plugin: string | undefined, { idea, expects, variations }: Draft): object {
  const steps = idea.actions.map((action, i) => ({ input: inputOf(action), expect: expects[i] }));
  return { id, plugin, skill: idea.skill, files: idea.files, ...(steps.length > 1 ? { steps } : steps[0]), variations };
}

function inputOf(action: Action): object {
  if (action.kind === 'event') return { event: action.event, ...action.fields };
  return action.kind === 'run' ? { run: action.line } : { ...action, kind: undefined };
}

const MOST_WORDS = 10;

function freeId(parts: readonly unknown[], taken: Set<string>): string {
  const words = parts
    .flatMap((part) => (typeof part === 'string' ? (wordsOf(part, '-').match(/[a-z0-9]+/g) ?? []) : []))
    .slice(0, MOST_WORDS);
  let id = words.join('-') || 'case';
  for (let n = 2; taken.has(id); n++) id = [...words, n].join('-');
  taken.add(id);
  return id;
}
