import { basename } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { parseObject, type JsonObject } from '../../core/objects.ts';
import { claudeProgram, NO_CLAUDE_ADVICE, PRINT_FLAGS } from '../../process/claude-code.ts';
import { StartError } from '../../process/run-program.ts';
import type { Session } from '../../runtime/session.ts';
import { isOwnedVariable } from '../../sandbox/environment.ts';
import { writeStartingFiles } from '../case-folder.ts';
import { CaseError, type CaseInput, type Output } from '../case.ts';
import type { Settings } from '../settings.ts';
import type { Target, TargetContext, TargetRequest } from '../targets/target.ts';
import { readAgentEvents, readProgress, usageOfReplies } from './events.ts';
import { QUIET, serveModel, type Exchange, type Model } from './model.ts';
import { AgentPlugins, type InstalledSet } from './plugins.ts';
import { Relay } from './relay.ts';
import { setUpCase, variablesOf, type CaseSetup } from './case-setup.ts';

/** Checked against Claude Code 2.1.358. */
const FLAGS = [...PRINT_FLAGS, '--setting-sources', 'project,local'];

/** Claude Code waits only briefly by default, and then goes on without a server that is about to fail. */
const SERVER_WAIT = { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '30000' };

/** What a session did. */
export interface AgentRun {
  readonly output: Output;
  /** Up to the one that settled the case. */
  readonly events: readonly JsonObject[];
  readonly exchanges: readonly Exchange[];
  /** It was ended as soon as its case was settled. */
  readonly isCutShort: boolean;
}

interface RunOptions {
  /** For those that the run does not set. */
  readonly settings?: Pick<Settings, 'allowedTools' | 'targetModel'>;
  readonly args?: readonly string[];
  readonly env?: Environment;
}

/** Claude Code in print mode, in the sandbox, with installed copies of the plugins. */
export class Agent {
  /** The user's own model. */
  readonly relay: Relay;
  readonly #plugins: AgentPlugins;
  readonly #opened = new Map<string, { readonly session: Session; readonly set: InstalledSet }>();

  constructor(private readonly context: TargetContext) {
    this.relay = new Relay(context.env);
    this.#plugins = new AgentPlugins(context);
  }

  /** A target whose cases each get a session. */
  target(run: Target['run']): Target {
    return {
      offers: ['folder', 'exit', 'tools'],
      ownFields: ['env'],
      runsPlugin: true,
      limits: { maxOutputTokens: 32_000, maxTurns: 25, timeoutSeconds: 300 },
      folders: { make: (input) => this.#openSession(input), remove: (folder) => this.#closeSession(folder) },
      run,
      close: () => this.close(),
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.relay.close(), this.#plugins.close()]);
  }

  /** `rootName` stands in for the name of the root's folder. */
  setUpCase({ input, folder = '' }: TargetRequest, rootName?: string): CaseSetup {
    const opened = this.#opened.get(folder);
    if (!opened) throw new Error('the agent was given a case that it did not open');
    const { workspace, env: user } = this.context;
    const root = { folder: workspace.files.root, name: rootName ?? basename(workspace.files.root) };
    return setUpCase(opened.session, opened.set, { input, user, root });
  }

  async run(request: TargetRequest, setup: CaseSetup, model: Model, options: RunOptions = {}): Promise<AgentRun> {
    const { input, limits, maxCost, signal, onUsage } = request;
    const { session, folders, skills } = setup;
    const { settings, env, hide, warn } = this.context;
    const { targetModel = options.settings?.targetModel, allowedTools = options.settings?.allowedTools } = settings;
    const rules = input.allowedTools ?? ['Skill', ...folders.map(readRuleFor), ...(allowedTools ?? [])];
    const served = serveModel(session, model);
    const launch = {
      program: claudeProgram(env),
      args: [
        ...FLAGS,
        ...(options.args ?? []),
        `--session-id=${session.id}`,
        ...folders.flatMap((plugin) => ['--plugin-dir', plugin]),
        `--max-turns=${limits.maxTurns}`,
        ...(maxCost === undefined ? [] : [`--max-budget-usd=${maxCost}`]),
        ...(targetModel === undefined ? [] : [`--model=${targetModel}`]),
        // A bare "Write" rule would allow a write anywhere in the sandbox. This mode allows edits in the folder alone.
        `--permission-mode=${input.allowedTools ? 'dontAsk' : 'acceptEdits'}`,
        ...rules.map((rule) => `--allowedTools=${rule}`),
      ],
      env: { ...SERVER_WAIT, ...QUIET, ...model.env, ...options.env, [model.platform.urlVariable]: served.url },
      input: input.prompt,
    };
    const events: JsonObject[] = [];
    let isCutShort = false;
    const onLine = (line: string) => {
      if (isCutShort) return;
      events.push(parseObject(line));
      // At `init` only a problem settles a case: a typed skill has yet to be expanded.
      if (line.includes('"init"')) isCutShort = readProgress(events, input, skills).error !== undefined;
      else if (line.includes('"Skill"')) isCutShort = readProgress(events, input, skills).isSettled;
      if (isCutShort) running.stop();
    };
    // The case's own time-out comes by `signal`.
    const running = session.start(launch, { signal, seconds: Infinity, onLine });
    const run = await running.done.finally(() => onUsage(usageOfReplies(events, served.exchanges())));
    if (run.ending === 'not-started') throw new StartError(`${run.cause}; ${NO_CLAUDE_ADVICE}`);
    for (const host of run.network) warn(`${request.id}: the session tried to reach ${host}, which was refused`);
    const show = (text: string) => setup.show(hide(model.hide?.(text) ?? text));
    const exchanges = served.exchanges();
    const output = readAgentEvents({ run, events, exchanges }, input, skills, show);
    return { output: { ...output, show }, events, exchanges, isCutShort };
  }

  async #openSession(input: CaseInput): Promise<string> {
    if (Array.isArray(input.turns) && input.turns.length > 0)
      throw new CaseError('the agent target cannot replay earlier turns');
    const env = variablesOf(input, this.context.env);
    for (const name of Object.keys(env).filter(isOwnedVariable))
      this.context.warn(`a case cannot set ${name}, so it was left out`);
    const set = await this.#plugins.install(input.skill);
    const session = await set.together.openSession({ files: input.files, env });
    this.#opened.set(session.project, { session, set });
    await writeStartingFiles(session.project, { ...input, files: {} });
    return session.project;
  }

  async #closeSession(folder: string): Promise<void> {
    await this.#opened.get(folder)?.session.close();
    this.#opened.delete(folder);
  }
}

/** A skill must be able to read its own files. Two slashes start an absolute path, and `C:\` is written `/c/`. */
const readRuleFor = (folder: string): string =>
  `Read(/${folder.replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`).replaceAll('\\', '/')}/**)`;
