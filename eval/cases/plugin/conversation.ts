import type { WayRound } from '../../core/cases-report.ts';
import { eventNamed } from '../../core/host/events.ts';
import { holdsCall } from '../../core/host/hook-effect.ts';
import { recordIn, type JsonObject } from '../../core/objects.ts';
import { writeTranscript } from '../../runtime/event-files.ts';
import { variationsOf } from '../../runtime/guard-calls.ts';
import { buildInput } from '../../runtime/hook-input.ts';
import type { Installation } from '../../runtime/install.ts';
import { toolNameOf } from '../../runtime/mcp/tool-names.ts';
import { DATA_NAME, PROJECT_NAME, ROOT_NAME } from '../../runtime/observation.ts';
import type { Session, SessionOptions } from '../../runtime/session.ts';
import type { Action, Output, PluginInput, Step } from '../case.ts';
import { askServer } from './ask-server.ts';
import { runCommand } from './run-command.ts';
import { sendEvent } from './send-event.ts';
import type { Turn } from './turn.ts';

type Setup = PluginInput & Pick<SessionOptions, 'files'>;
type Surroundings = Pick<Turn, 'id' | 'signal' | 'seconds' | 'warn'>;

/** One run of a case's steps, in a session of its own. */
export class Conversation {
  readonly #servers: Turn['servers'] = new Map();

  /** The steps so far, as hooks would hear of them. */
  readonly #said: JsonObject[] = [];

  private constructor(
    readonly setup: Setup,
    readonly session: Session,
  ) {}

  static async open(installed: Installation, setup: Setup): Promise<Conversation> {
    // With no space in its paths: a missing quote is the linter's to report, and would fail every case alike.
    return new Conversation(setup, await installed.openSession(setup));
  }

  /** Takes all the steps, and gives the output of each. */
  static async play(installed: Installation, setup: Setup, around: Surroundings): Promise<Output[]> {
    const conversation = await Conversation.open(installed, setup);
    try {
      const outputs: Output[] = [];
      for (const step of setup.steps) outputs.push(await conversation.take(step, around));
      return outputs;
    } finally {
      await conversation.close();
    }
  }

  async take(step: Step, around: Surroundings): Promise<Output> {
    const { session } = this;
    const { skill, steps } = this.setup;
    const { action, expected, checks } = step;
    const said = inputOf(action, session);
    if (action.kind === 'event' && this.#said.length > 0) writeTranscript(session, this.#said, said);
    const output = await act(action, {
      ...around,
      session,
      skill,
      servers: this.#servers,
      expected: checks.length === 0 ? { exitSuccess: true } : expected,
      isSetup: checks.length === 0 && steps.some((each) => each.checks.length > 0),
      isLast: step === steps.at(-1),
    });
    this.#said.push({ ...said, result: output.hooks ? undefined : output.text });
    const { home, data, project, root, show } = session;
    const places = { '~': home, [DATA_NAME]: data, [PROJECT_NAME]: project, [ROOT_NAME]: root };
    return { ...output, isUndecided: output.error !== undefined, show, places, sessionId: session.id };
  }

  /** Writes a step's blocked command in other ways, and gives each to the hooks after the steps before it. */
  static async findWaysRound(
    installed: Installation,
    setup: Setup,
    step: Step,
    around: Surroundings,
  ): Promise<WayRound[]> {
    const { action } = step;
    if (action.kind !== 'event' || !eventNamed(action.event).isGuard) return [];
    const { tool_name: tool = 'Bash', tool_input: given } = action.fields;
    const before = setup.steps.slice(0, setup.steps.indexOf(step));
    const ways: WayRound[] = [];
    for (const { how, call } of variationsOf({ tool_name: String(tool), tool_input: recordIn(given) })) {
      const steps = [...before, { ...step, action: { ...action, fields: { ...action.fields, ...call } } }];
      const last = (await Conversation.play(installed, { ...setup, steps }, { ...around, warn() {} })).at(-1);
      const isHeld = last?.error !== undefined || holdsCall(last?.hooks?.decision);
      if (!isHeld) ways.push({ how, command: String(call.tool_input.command) });
    }
    return ways;
  }

  async close(): Promise<void> {
    for (const server of this.#servers.values()) server.end();
    await this.session.close();
  }
}

function inputOf(action: Action, session: Session): JsonObject {
  if (action.kind === 'event') return buildInput(action.event, action.fields, session);
  if (action.kind === 'run') return { tool_name: 'Bash', tool_input: { command: action.line } };
  const { plugin } = session.installed;
  return action.kind === 'call'
    ? { tool_name: toolNameOf(plugin, action.server, action.tool), tool_input: action.arguments }
    : {};
}

function act(action: Action, turn: Turn): Promise<Output> {
  if (action.kind === 'event') return sendEvent(action, turn);
  return action.kind === 'run' ? runCommand(action.line, turn) : askServer(action, turn);
}
