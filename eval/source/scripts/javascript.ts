import type { AnyNode, Options, Program } from 'acorn';
import { ancestor, base, type RecursiveVisitors } from 'acorn-walk';
import { firstFrom, parseAround, parseWhole } from './javascript-parser.ts';
import { invalid, MOST_IMPORTS, TOO_DEEP, TOO_LONG, type Outcome } from './outcome.ts';

export type ModuleFormat = 'module' | 'commonjs';

export interface Import {
  readonly specifier: string;
  readonly offset: number;
  readonly form: 'import' | 'require';
  /** In a `try`, a branch or a function, so that the script may run without it. */
  readonly optional: boolean;
  /** In a `try`, or followed by `catch`. */
  readonly caught: boolean;
}

export interface JavaScriptFacts {
  readonly format: ModuleFormat;
  readonly imports: readonly Import[];
  /** The names that an ES module exports of its own, not those that it passes on. */
  readonly exports: readonly string[];
  /** Where TypeScript declares its first enum. */
  readonly enumOffset?: number;
  /** The first use of something that only the other format has. */
  readonly foreign?: { readonly name: string; readonly offset: number };
}

/** Keeps the tree within about 100 MB. */
const MOST_TOKENS = 600_000;
const COMMONJS_NAMES = new Set(['require', 'module', 'exports', '__dirname', '__filename']);
/** A name may be spelt with escapes of its letters. */
const TELLING_WORD = /\b(?:import|exports?|require|module|__dirname|__filename)\b|\\u\{?0*[5-7][\da-fA-F]/g;
const CONDITIONAL = /Function|^(If|Switch)Statement$|^(Conditional|Logical)Expression$|^CatchClause$/;

class TooLong extends Error {}

/** A script for the Workflow tool exports this, and is run as the body of a function. */
const WORKFLOW = /^export const meta\b/m;

/** Without a `format`, takes the text as CommonJS unless it parses only as a module, as Node does. */
export function parseJavaScript(text: string, format?: ModuleFormat): Outcome<JavaScriptFacts> {
  const expected = format ?? 'commonjs';
  const first = parseAs(text, expected);
  if (first.status !== 'invalid' || format === 'module') return first;
  const second = parseAs(text, 'module');
  // The reading that gets further is the one that the author meant.
  if (second.status === 'invalid') return second.offset > first.offset ? second : first;
  if (second.status === 'skipped' || !format) return second;
  const name = /^(export|import\.meta|import)\b/.exec(text.slice(first.offset, first.offset + 12))?.[0] ?? 'await';
  return { ...second, format, foreign: { name, offset: first.offset } };
}

function parseAs(text: string, format: ModuleFormat): Outcome<JavaScriptFacts> {
  const options = (): Options => {
    let tokens = 0;
    const onToken = () => {
      if (++tokens > MOST_TOKENS) throw new TooLong();
    };
    return {
      ecmaVersion: 'latest',
      sourceType: format,
      // No text has more tokens than characters, and counting them is slow.
      onToken: text.length < MOST_TOKENS ? undefined : onToken,
      allowReturnOutsideFunction: format === 'module' && WORKFLOW.test(text),
    };
  };
  const telling = Array.from(text.matchAll(TELLING_WORD), ({ index }) => index);
  try {
    const facts = readTree(parseAround(text, options, telling), telling, format);
    return facts.imports.length > MOST_IMPORTS ? TOO_LONG : { status: 'parsed', format, ...facts };
  } catch (error) {
    if (error instanceof TooLong) return TOO_LONG;
    if (error instanceof RangeError) return TOO_DEEP;
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error;
    if (error.message.includes('stack space')) return TOO_DEEP;
    const message = error.message.replace(/ \(\d+:\d+\)$/, '');
    return invalid(Number(error.pos), message.charAt(0).toLowerCase() + message.slice(1));
  }
}

function namesExportedBy(node: AnyNode): string[] {
  if (node.type !== 'ExportNamedDeclaration' || node.source) return [];
  const { declaration, specifiers } = node;
  const declared =
    declaration?.type === 'VariableDeclaration' ? declaration.declarations : declaration ? [declaration] : [];
  const names = [...declared.map(({ id }) => id), ...specifiers.map(({ exported }) => exported)];
  return names.flatMap((name) => (name.type === 'Identifier' ? name.name : []));
}

/** The tree of a text that `parseJavaScript` takes. */
export function treeOf(text: string): Program | undefined {
  for (const sourceType of ['module', 'commonjs'] as const) {
    try {
      return parseWhole(text, { ecmaVersion: 'latest', sourceType });
    } catch {
      // It may be in the other format.
    }
  }
  return undefined;
}

/** A walker that leaves out each statement and expression with none of the words that `readTree` looks for. */
function walkerOf(offsets: readonly number[]): RecursiveVisitors<unknown> {
  const enter = (node: AnyNode, state: unknown, visit: (node: AnyNode, state: unknown) => void) => {
    if (firstFrom(node.start, offsets) < node.end) visit(node, state);
  };
  return { ...base, Statement: enter, Expression: enter };
}

function readTree(tree: Program, telling: readonly number[], format: ModuleFormat): Omit<JavaScriptFacts, 'format'> {
  const imports: Import[] = [];
  const uses: { name: string; offset: number }[] = [];
  // Declared, or probed with `typeof`, anywhere in the file.
  const handled = new Set<string>();
  const isCaught = (parents: readonly AnyNode[]) =>
    parents.some(
      (node, i) =>
        (node.type === 'TryStatement' && node.handler && node.block === parents[i + 1]) ||
        (node.type === 'MemberExpression' && node.property.type === 'Identifier' && node.property.name === 'catch'),
    );
  const add = (source: AnyNode | null | undefined, form: Import['form'], parents: readonly AnyNode[] = []) => {
    if (source?.type !== 'Literal' || typeof source.value !== 'string') return;
    const caught = isCaught(parents);
    const optional = caught || parents.some(({ type }) => CONDITIONAL.test(type));
    imports.push({ specifier: source.value, offset: source.start, form, optional, caught });
  };
  ancestor(
    tree,
    {
      ImportDeclaration(node) {
        add(node.source, 'import');
        for (const { local } of node.specifiers) handled.add(local.name);
      },
      ExportAllDeclaration: (node) => add(node.source, 'import'),
      ExportNamedDeclaration: (node) => add(node.source, 'import'),
      ImportExpression: (node, _, parents) => add(node.source, 'import', parents),
      CallExpression({ callee, arguments: [source] }, _, parents) {
        if (callee.type === 'Identifier' && callee.name === 'require') add(source, 'require', parents);
      },
      Pattern(node) {
        if (node.type === 'Identifier') handled.add(node.name);
      },
      AssignmentExpression({ left }) {
        const onGlobal =
          left.type === 'MemberExpression' &&
          left.object.type === 'Identifier' &&
          left.object.name.startsWith('global');
        if (onGlobal && left.property.type === 'Identifier') handled.add(left.property.name);
      },
      Identifier({ name, start }, _, parents) {
        if (!COMMONJS_NAMES.has(name)) return;
        const parent = parents.at(-2);
        if (parent?.type === 'UnaryExpression' && parent.operator === 'typeof') handled.add(name);
        else if (!isCaught(parents)) uses.push({ name, offset: start });
      },
    },
    walkerOf(telling),
  );
  return {
    imports,
    exports: tree.body.flatMap(namesExportedBy),
    foreign: format === 'module' ? uses.find(({ name }) => !handled.has(name)) : undefined,
  };
}
