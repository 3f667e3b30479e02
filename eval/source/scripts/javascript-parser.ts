// Acorn, with two changes that only save time.
import { Parser, type Function as FunctionNode, type Options, type Program } from 'acorn';
import { Script } from 'node:vm';
import { countWhile } from '../../core/lists.ts';

/** What Acorn offers its plugins and leaves out of its types. */
interface Internals {
  readonly input: string;
  readonly strict: boolean;
  /** Where the current token starts. */
  readonly start: number;
  /** Where the next token is read from. */
  pos: number;
  parse(): Program;
  currentScope(): object;
  enterScope(flags: number): void;
  parseFunctionBody(node: FunctionNode, isArrow: boolean, isMethod: boolean, forInit: boolean): void;
}

/** The part of an array that Acorn uses for a scope's names. It would search a real one once for each new name. */
class Names {
  declare 0?: string;
  declare private all?: Set<string>;

  push(name: string): void {
    this[0] ??= name;
    (this.all ??= new Set()).add(name);
  }

  indexOf(name: string): number {
    return this.all?.has(name) ? 0 : -1;
  }
}

const LABEL = 'skillgateBody';
/** A body with one of these may mean something else when it stands alone. */
const NEEDS_CONTEXT = new RegExp(
  String.raw`await(?!\w| \w)|super[.([]|arguments|new\s*\.|\.#|<!--|-->|use strict|${LABEL}`,
  'g',
);
/** A brace that ends a line, and that line's indentation. */
const OPENS_BLOCK = /\{(?<=^([ \t]{0,40})\S.{0,200}\{)\n/my;
/** For each width, the start of a line that is indented no deeper. */
const OUTDENTED = Array.from({ length: 41 }, (_, width) => new RegExp(String.raw`\n[ \t]{0,${width}}\S`, 'g'));

/** The first of some sorted offsets that is `start` or later. */
export const firstFrom = (start: number, offsets: readonly number[] = []): number =>
  offsets[countWhile(offsets, (offset) => offset < start)] ?? Infinity;

/**
 * Given `kept` offsets, it leaves a function's body empty when none lies in it. The end is guessed from the indentation.
 * A second class for whole texts would make V8 throw away the code that it had optimized for this one.
 */
class SkimmingParser extends (Parser as unknown as new (options: Options, input: string) => Internals) {
  /** The functions that were left out, each as a statement. */
  readonly skipped: string[] = [];

  constructor(
    options: Options,
    input: string,
    private readonly kept?: readonly number[],
  ) {
    super(options, input);
  }

  override enterScope(flags: number): void {
    super.enterScope(flags);
    Object.assign(this.currentScope(), { var: new Names(), lexical: new Names(), functions: new Names() });
  }

  override parseFunctionBody(node: FunctionNode, isArrow: boolean, isMethod: boolean, forInit: boolean): void {
    const end = this.kept && this.endOfBody();
    if (end !== undefined && firstFrom(node.start, this.kept) > end) {
      this.skipped.push(this.standAlone(node, end));
      this.pos = end;
    }
    super.parseFunctionBody(node, isArrow, isMethod, forInit);
  }

  /** Valid only if the body is. The `break` finds its label only if `end` is the brace that closes the body. */
  private standAlone({ async, generator, params }: FunctionNode, end: number): string {
    const label = `${LABEL}${this.skipped.length}`;
    const parameters = this.input.slice(params[0]?.start ?? 0, params.at(-1)?.end ?? 0);
    return `0, ${async ? 'async' : ''} function${generator ? '*' : ''}() { ${this.strict ? '"use strict"' : ''};
      ${label}: { var [${parameters}] = []; ${this.input.slice(this.start + 1, end)} const ${label} = 0; break ${label}; } };`;
  }

  /** The brace that opens the first line which is indented no deeper than this one. */
  private endOfBody(): number | undefined {
    OPENS_BLOCK.lastIndex = this.start;
    const indent = OPENS_BLOCK.exec(this.input)?.[1];
    const outdented = OUTDENTED[indent?.length ?? -1];
    if (!outdented) return undefined;
    outdented.lastIndex = this.start;
    const end = outdented.test(this.input) ? outdented.lastIndex - 1 : 0;
    return this.input[end] === '}' ? end : undefined;
  }
}

export const parseWhole = (text: string, options: Options): Program => new SkimmingParser(options, text).parse();

/**
 * A tree in which the functions that hold none of the `kept` offsets may be empty. V8 checks their syntax ten times as
 * fast as Acorn does; it compiles them and never runs them. On any error the whole text is parsed, which words it.
 */
export function parseAround(text: string, options: () => Options, kept: readonly number[]): Program {
  const needContext = Array.from(text.matchAll(NEEDS_CONTEXT), ({ index }) => index);
  const parser = new SkimmingParser(
    options(),
    text,
    [...kept, ...needContext].sort((a, b) => a - b),
  );
  try {
    const tree = parser.parse();
    void new Script(parser.skipped.join('\n'));
    return tree;
  } catch (error) {
    if (parser.skipped.length === 0) throw error;
    return parseWhole(text, options());
  }
}
