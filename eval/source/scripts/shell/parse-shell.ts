import { forEachChild, parse, type Command, type ParsedScript, type SyntaxNode, type Word } from 'unbash';
import { INPUT_LIMITS } from '../../limits.ts';
import { invalid, TOO_DEEP, TOO_LONG, type Outcome } from '../outcome.ts';
import { bashismOf } from './bashisms.ts';
import { readCall } from './calls.ts';
import { EmptyArrayLog } from './empty-arrays.ts';
import { evaluate } from './evaluate.ts';
import { CallLog, VariableLog, type Bashism, type ShellFacts } from './facts.ts';
import { useOf, type Access, type Call } from './file-use.ts';
import { hasSubcommands } from './subcommands.ts';
import { decidingIn, endOfCode, firstError, givesUp, nestsDeeply, slipIn } from './syntax.ts';
import { pathFrom, UNKNOWN, type Argument } from './values.ts';

export interface ShellSetting {
  /** The values of the variables that are known beforehand. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The working folder; by default relative paths stay relative. */
  readonly folder?: string;
  readonly replacesText?: boolean;
}

/** What holds at one node of the tree. */
interface Context {
  readonly depth: number;
  /** The node may not run, or may run many times. */
  branch?: boolean;
  /** It is in an `if` or a `case`, or follows `&&` or `||`. */
  choice?: boolean;
  hasFallback?: boolean;
  splits?: boolean;
  optional?: boolean;
  /** The offset to report, inside text whose own offsets are not the file's. */
  anchor?: number;
  /** The shell that `-c` hands this text to. */
  readonly shell?: string;
}

/** A node's own copy, for its children. Every field is named, since a spread is slow. */
const below = ({ depth, branch, choice, hasFallback, splits, optional, anchor, shell }: Context): Context => ({
  depth: depth + 1,
  branch,
  choice,
  hasFallback,
  splits,
  optional,
  anchor,
  shell,
});

/** Each substitution is scanned once for each that holds it, so this bounds the work too. */
const MOST_CHARACTERS = 512 * 1024;
const MOST_RESCANNED = 4 * MOST_CHARACTERS;
const BRANCHES = new Set(['If', 'For', 'While', 'Case', 'Select', 'ArithmeticFor', 'Function']);
const OWN_FOLDER = new Set(['Script', 'Subshell', 'Function']);
const SETS_VARIABLES = /^(read|getopts|mapfile|readarray|unset|local|declare|export|printf)$/;

export const parseShell = (text: string, setting: ShellSetting = {}): Outcome<ShellFacts> =>
  new ShellReader(setting).read((reader) => reader.readText(text, { depth: 0 }));

/** As `parseShell`, for a program that is started with a list of arguments and no shell. */
export const parseArguments = (words: readonly Argument[], setting: ShellSetting = {}): Outcome<ShellFacts> =>
  new ShellReader(setting).read((reader) => reader.readWords(words, { depth: 0 }));

/** Walks code in the order in which it runs, keeping track of variables and the working folder. */
class ShellReader {
  readonly variables: ReadonlyMap<string, string>;
  folder: string;
  readonly replacesText: boolean;
  private readonly calls = new CallLog();
  private readonly arrays = new EmptyArrayLog();
  private readonly log: VariableLog;
  private readonly bashisms: Bashism[] = [];
  private readonly commands: (readonly Argument[])[] = [];
  private readonly functions: string[] = [];
  private deciding: readonly number[] = [];
  private hasSubcommands = false;
  private scanned = 0;
  private stopped?: Outcome<never>;

  constructor({ variables = {}, folder = '.', replacesText = false }: ShellSetting) {
    this.log = new VariableLog(variables);
    this.variables = this.log.values;
    this.folder = folder;
    this.replacesText = replacesText;
  }

  read(start: (reader: this) => void): Outcome<ShellFacts> {
    try {
      start(this);
    } catch (error) {
      if (error instanceof RangeError) return TOO_DEEP;
      throw error;
    }
    const { bashisms, commands, deciding, functions } = this;
    const { uses: variables, assigned, badExpansions } = this.log;
    const { uses, snippets, tasks, made, builds, testsFiles } = this.calls;
    const files = { uses, snippets, tasks, made, builds, testsFiles };
    return (
      this.stopped ?? {
        status: 'parsed',
        commands,
        deciding,
        functions,
        variables,
        assigned,
        bashisms,
        badExpansions,
        hasSubcommands: this.hasSubcommands,
        emptyArrays: this.arrays.expansions,
        ...files,
      }
    );
  }

  readText(text: string, context: Context): void {
    if (text.length > MOST_CHARACTERS) this.stopped = TOO_LONG;
    else if (nestsDeeply(text)) this.stopped = TOO_DEEP;
    else {
      const script = parse(text);
      if (context.depth === 0) this.hasSubcommands = hasSubcommands(script, text);
      this.visit(script, context);
    }
  }

  readWords(words: readonly Argument[], context: Context): void {
    if (!context.shell) this.commands.push(words);
    const call = readCall(words, this.folder);
    const { snippet } = call;
    const isShell = snippet?.interpreter === 'sh' || snippet?.interpreter === 'bash';
    this.calls.add(isShell ? { ...call, snippet: undefined } : call, context.hasFallback);
    if (!isShell) return;
    const { folder } = this;
    const parameters = words.slice(words.findIndex(({ text }) => text === snippet.text) + 1).map(({ value }) => value);
    const inner = { depth: context.depth + 1, anchor: snippet.offset, shell: snippet.interpreter };
    this.log.withParameters(parameters, () => this.readText(snippet.value, inner));
    this.folder = folder;
  }

  private visit(node: SyntaxNode, outer: Context): void {
    if (outer.depth > 4 * INPUT_LIMITS.nesting) this.stopped ??= TOO_DEEP;
    if (this.stopped) return;
    // Half of all nodes are plain text, which says nothing.
    if (node.type === 'Literal' || (node.type === 'Word' && !node.parts)) return;
    const offset = outer.anchor ?? node.pos;
    this.note(node, offset, outer);
    const context = below(outer);
    context.splits = node.type === 'Word' && outer.splits;
    context.optional ||= node.type === 'Default';
    const { folder } = this;
    const isBranch = BRANCHES.has(node.type);
    if (node.type === 'Script') this.visitScript(node, context);
    else if (node.type === 'AndOr') {
      const lastOr = givesUp(node.commands.at(-1)) ? -1 : node.operators.lastIndexOf('||');
      node.commands.forEach((command, i) => {
        context.branch ||= i > 0;
        context.choice ||= i > 0;
        context.hasFallback = outer.hasFallback || i <= lastOr;
        this.visit(command, context);
      });
    } else if (node.type === 'Command') {
      forEachChild(node, (child) => {
        context.splits = child.type === 'Word';
        this.visit(child, context);
      });
      this.visitCommand(node, context);
    } else {
      if (node.type === 'Function') {
        this.functions.push(node.name.value);
        this.folder = UNKNOWN;
      }
      if (node.type === 'For' || node.type === 'Select') this.log.assign(node.name.value);
      context.branch ||= isBranch;
      context.choice ||= node.type === 'If' || node.type === 'Case';
      forEachChild(node, (child) => this.visit(child, context));
    }
    // `A="$A"` only passes on what it was given.
    if (node.type === 'Assignment' && node.text.replace(/["{}]/g, '') !== `${node.name}=$${node.name}`) {
      const plain = node.value.type === 'Word' && !node.append && !node.index;
      this.log.assign(node.name, plain ? evaluate(node.value, this) : UNKNOWN, context.branch);
    }
    if (OWN_FOLDER.has(node.type)) this.folder = folder;
    else if (isBranch && this.folder !== folder) this.folder = UNKNOWN;
  }

  private visitScript(script: ParsedScript, context: Context): void {
    if (context.depth === 1) this.deciding = decidingIn(script);
    this.scanned += script.end - script.pos;
    // The offsets of a script in escaped back-ticks index its own decoded text.
    if (script.source !== undefined) context.anchor ??= 0;
    const error = firstError(script);
    if (this.scanned > MOST_RESCANNED || error?.message.startsWith('maximum ')) this.stopped = TOO_DEEP;
    else if (error) this.stopped = invalid(context.anchor ?? error.offset, error.message);
    const end = script.errors?.length ? endOfCode(script.commands) : Infinity;
    for (const statement of script.commands) if (statement.pos < end) this.visit(statement, context);
  }

  private visitCommand({ name, args }: Command, context: Context): void {
    if (!name) return;
    const words = [name, ...args].map((word) => this.argument(word, context));
    this.readWords(words, context);
    const operands = () => words.slice(1).filter(({ value }) => !value.startsWith('-'));
    if (name.value === 'cd' || name.value === 'pushd')
      this.folder = pathFrom(this.folder, operands()[0]?.value ?? UNKNOWN);
    else if (name.value === 'popd') this.folder = UNKNOWN;
    else if (SETS_VARIABLES.test(name.value)) {
      for (const { text } of operands()) if (/^\w+$/.test(text)) this.log.assign(text);
    }
  }

  /** Records what one node says by itself. */
  private note(node: SyntaxNode, offset: number, context: Context): void {
    const slip = slipIn(node);
    if (slip) this.stopped = invalid(offset, slip.message);
    this.arrays.note(node, offset, context);
    const construct = context.shell === 'bash' ? undefined : bashismOf(node);
    if (construct) this.bashisms.push({ construct, offset, underSh: context.shell === 'sh' });

    if (node.type === 'TestUnary') this.log.noteTest(node.operator, node.operand.text);
    if (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion') {
      const { splits = false, optional = false, anchor } = context;
      this.log.noteExpansion(node, { offset, splits, optional, nested: anchor !== undefined });
    } else if (node.type === 'Command') {
      node.args.forEach(({ text }, i, args) => i > 0 && this.log.noteTest(args[i - 1]?.text, text));
    } else if (node.type === 'Redirect' && node.target && !node.operator.endsWith('&')) {
      this.calls.add(this.touch(node.target, node.operator === '<' ? 'read' : 'write', context), context.hasFallback);
    } else if (node.type === 'TestUnary' && /^-[defhLrsx]$/.test(node.operator)) {
      this.calls.add(this.touch(node.operand, 'test', context, node.operator));
    }
  }

  private touch(word: Word, access: Access, context: Context, option?: string): Call {
    return { uses: [useOf(this.argument(word, context), access, this.folder, { option })] };
  }

  private argument(word: Command['args'][number], { anchor }: Context): Argument {
    return {
      value: word.type === 'Word' ? evaluate(word, this) : UNKNOWN,
      text: word.text,
      offset: anchor ?? word.pos,
    };
  }
}
