import { join } from 'node:path';
import type { StarterKind } from '../../core/cases-report.ts';
import type { JsonObject } from '../../core/objects.ts';
import { truncate } from '../../core/text.ts';
import type { Installation } from '../../runtime/install.ts';
import { readSource } from '../../source/source-file.ts';
import type { Action, Output, Step } from '../case.ts';
import { Conversation } from '../plugin/conversation.ts';
import { expectationOf, type Authored } from './expectations.ts';
import type { Idea } from './idea.ts';

export interface Draft {
  readonly idea: Idea;
  readonly kind: StarterKind;
  /** One for each action. */
  readonly expects: readonly JsonObject[];
  readonly variations?: boolean;
}

export interface Bench {
  readonly signal: AbortSignal;
  /** Holds work back while enough is under way. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
  warn(message: string): void;
}

const SECONDS = 20;
const GUESS_SECONDS = 10;
/** For the second run, so that a case keeps nothing that is true only of this user. */
const SOMEONE_ELSE = { USER: 'someone', LOGNAME: 'someone', TZ: 'Pacific/Kiritimati' };

/** Tries ideas on one installed plugin. */
export class Drafter {
  #authored?: Authored;

  constructor(
    readonly installed: Installation,
    readonly bench: Bench,
  ) {}

  play(idea: Pick<Idea, 'skill' | 'files' | 'actions' | 'isGuess'>, env?: typeof SOMEONE_ELSE): Promise<Output[]> {
    const setup = { skill: idea.skill, files: idea.files, env, steps: idea.actions.map(stepOf) };
    return this.bench.inTurn(() => Conversation.play(this.installed, setup, this.#around(idea)));
  }

  async draftAll(ideas: readonly Idea[]): Promise<Draft[]> {
    return (await Promise.all(ideas.map((idea) => this.draft(idea)))).flatMap((draft) => draft ?? []);
  }

  /** `seen` is the result of playing it, when that has been done. */
  async draft(idea: Idea, seen?: readonly Output[]): Promise<Draft | undefined> {
    const first = seen ?? (await this.play(idea));
    const kind = this.#works(idea, first) && idea.kindOf(first);
    if (!kind) return undefined;
    const second = await this.play(idea, SOMEONE_ELSE);
    if (!this.#works(idea, second)) return undefined;
    const authored = (this.#authored ??= authoredIn(this.installed));
    const expects = idea.actions.flatMap((action, i) => {
      const [one, other] = [first[i], second[i]];
      return (one && other && expectationOf(idea, action, [one, other], authored, first.slice(0, i))) ?? [];
    });
    if (expects.length === idea.actions.length) return { idea, kind, expects, ...(await this.#vary(idea, first)) };
    return void this.bench.warn(`${describe(idea.actions[0])} has no case, since two runs of it differ`);
  }

  /** A block that holds today must go on holding. One that does not is said once, here. */
  async #vary(idea: Idea, [output]: readonly Output[]): Promise<Pick<Draft, 'variations'>> {
    const [step] = idea.actions.map(stepOf);
    const isCommand = step?.action.kind === 'event' && step.action.fields.tool_name === 'Bash';
    if (!isCommand || output?.hooks?.decision !== 'deny') return {};
    if (idea.isBrief) return { variations: false };
    const setup = { skill: idea.skill, files: idea.files, steps: [step] };
    const [way] = await this.bench.inTurn(() =>
      Conversation.findWaysRound(this.installed, setup, step, this.#around(idea)),
    );
    if (way) this.bench.warn(`a blocked call gets through ${way.how}: ${JSON.stringify(way.command)}`);
    return { variations: way === undefined };
  }

  #works({ isGuess, mayFail, actions }: Idea, outputs: readonly Output[]): boolean {
    const index = outputs.findIndex(
      (output) => problemIn(mayFail ? { ...output, failure: undefined } : output) !== undefined,
    );
    const output = outputs[index];
    if (output && !isGuess) this.bench.warn(`${describe(actions[index])} has no case: ${problemIn(output)}`);
    return !output;
  }

  #around({ isGuess }: Pick<Idea, 'isGuess'>) {
    return { id: '', signal: this.bench.signal, seconds: isGuess ? GUESS_SECONDS : SECONDS, warn() {} };
  }
}

const stepOf = (action: Action): Step => ({ action, expected: {}, checks: [] });

export function problemIn({ error, fault, failure, hooks, show }: Output): string | undefined {
  const problem = error ?? fault ?? failure;
  const [note] = hooks?.outcomes.find(({ at }) => problem?.includes(`${at} `))?.notes ?? [];
  return problem && truncate(show?.([problem, note].filter(Boolean).join(': ')) ?? problem, 300);
}

const describe = (action: Action | undefined): string =>
  action?.kind === 'event' ? action.event : action?.kind === 'run' ? action.line : `the server ${action?.server}`;

function authoredIn({ folder, files, plugin }: Installation): Authored {
  let texts: string[] | undefined;
  const read = (file: string) => {
    const source = readSource(join(folder, file), file);
    return 'text' in source ? source.text : [];
  };
  return {
    has: (part) => (texts ??= files.flatMap(read)).some((text) => text.includes(part)),
    names: plugin.documents.flatMap(({ name }) => [name, `${plugin.name}:${name}`]),
  };
}
