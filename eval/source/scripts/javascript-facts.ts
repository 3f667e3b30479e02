// Only javascript-process.ts imports this: see `JavaScriptParser` for why.
import type { EcmaScriptModule, Node, OxcError, ParserOptions } from 'oxc-parser';
import type { Import, JavaScriptFacts, ModuleFormat } from './javascript.ts';
import { invalid, MOST_IMPORTS, TOO_DEEP, TOO_LONG, type OffsetProblem, type Outcome } from './outcome.ts';

type SourceType = ModuleFormat | 'unambiguous';

/** The binding gives the tree as JSON text. Making objects of it takes four times as long as the parse. */
const oxc = require('oxc-parser/src-js/bindings') as {
  parse(
    name: string,
    text: string,
    options: ParserOptions,
  ): Promise<{ program: string; module: EcmaScriptModule; errors: OxcError[] }>;
};

/** Of the tree as JSON. Keeps its objects within about 200 MB. */
const MOST_TREE_CHARACTERS = 100_000_000;
const COMMONJS_NAMES = new Set(['require', 'module', 'exports', '__dirname', '__filename']);
const CONDITIONAL = /Function|^(If|Switch)Statement$|^(Conditional|Logical)Expression$|^CatchClause$/;
/** A script for the Workflow tool exports this, and is run as the body of a function. */
const WORKFLOW = /^export const meta\b/m;

/** A tree with none of these has nothing that `readTree` looks for. */
const WORTH_READING = /"(?:name":"require|type":"Decorator|type":"ImportExpression","source":\{"type":"Literal)"/;
const COMMONJS_NAME = new RegExp(`"name":"(?:${[...COMMONJS_NAMES].join('|')})"`);
const REGEX_LITERAL = /"regex":(\{"pattern":"(?:[^"\\]|\\.)*","flags":"\w*"\}),"start":(\d+)/g;

async function parse(text: string, sourceType: SourceType) {
  const options = { sourceType, showSemanticErrors: true, preserveParens: false };
  const { program, module, errors } = await oxc.parse('script.js', text, options);
  const problems = errors
    .filter(({ message }) => !(message.startsWith("A 'return' statement") && WORKFLOW.test(text)))
    // Of several labels, the others point back to a bracket or a first declaration.
    .map(({ labels, message }) => ({ offset: Math.max(0, ...labels.map(({ start }) => start)), message }));
  return { program, module, problems };
}

/** As one line of JSON, with the tree in `node`. */
export async function treeOf(text: string): Promise<string> {
  for (const sourceType of ['module', 'commonjs'] as const) {
    const { program, problems } = await parse(text, sourceType);
    if (problems.length === 0) return program.replaceAll('\n', '');
  }
  return '{}';
}

export async function factsOf(text: string, format?: ModuleFormat): Promise<Outcome<JavaScriptFacts>> {
  const likely = await readAs(text, format ?? 'unambiguous');
  if (likely.status !== 'invalid' || format === 'module') return likely;
  const first = format ? likely : await readAs(text, 'commonjs');
  if (first.status !== 'invalid') return first;
  const second = await readAs(text, 'module');
  // The reading that gets further is the one that the author meant.
  if (second.status === 'invalid') return second.offset > first.offset ? second : first;
  if (second.status === 'skipped' || !format) return second;
  const name = /^(export|import\.meta|import)\b/.exec(text.slice(first.offset, first.offset + 12))?.[0] ?? 'await';
  return { ...second, format, foreign: { name, offset: first.offset } };
}

async function readAs(text: string, sourceType: SourceType): Promise<Outcome<JavaScriptFacts>> {
  const { program, module, problems } = await parse(text, sourceType);
  const format = sourceType !== 'unambiguous' ? sourceType : module.hasModuleSyntax ? 'module' : 'commonjs';
  const problem = problems.sort((a, b) => a.offset - b.offset)[0] ?? badPatternIn(program);
  if (problem) return invalid(problem.offset, reword(problem.message));

  const needsTree = WORTH_READING.test(program) || (format === 'module' && COMMONJS_NAME.test(program));
  if (needsTree && program.length > MOST_TREE_CHARACTERS) return TOO_LONG;
  const found = readTree(needsTree ? (JSON.parse(program) as { node: Node }).node : undefined);
  if (!found) return TOO_DEEP;
  if (found.decorator !== undefined) return invalid(found.decorator, 'unexpected decorator');

  const exported = module.staticExports.flatMap(({ entries }) => entries);
  const imported = new Map(
    module.staticImports.map(({ moduleRequest, entries }) => [
      moduleRequest.start,
      entries.flatMap(({ importName }) => importName.name ?? []),
    ]),
  );
  const requests = [...module.staticImports, ...exported].flatMap(({ moduleRequest }) => moduleRequest ?? []);
  const imports = [...new Map(requests.map(({ start, value }) => [start, value]))]
    .map(([offset, specifier]): Import => {
      return { specifier, offset, form: 'import', optional: false, caught: false, members: imported.get(offset) };
    })
    .concat(found.imports)
    .sort((a, b) => a.offset - b.offset);
  if (imports.length > MOST_IMPORTS) return TOO_LONG;
  const exports = exported.flatMap(({ moduleRequest, exportName }) =>
    !moduleRequest || imported.has(moduleRequest.start) ? (exportName.name ?? []) : [],
  );
  if (format !== 'module') return { status: 'parsed', format, imports, exports };
  const hasStar = exported.some(({ exportName }) => exportName.kind === 'None');
  const offered = hasStar ? undefined : exported.map(({ exportName }) => exportName.name ?? 'default');
  return { status: 'parsed', format, imports, exports, offered, foreign: found.foreign };
}

/** Users' known findings hold the commonest errors in these words. */
const reword = (message: string): string =>
  message
    .replace(/^Expected .* but found .*/s, 'unexpected token')
    .replace(/^A 'return' statement.*/, "'return' outside of function")
    .replace(/\.$/, '')
    .replaceAll('`', "'")
    .replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());

/** oxc does not look inside a regular expression. */
function badPatternIn(program: string): OffsetProblem | undefined {
  for (const [, json = '', start] of program.matchAll(REGEX_LITERAL)) {
    const { pattern, flags } = JSON.parse(json) as { pattern: string; flags: string };
    try {
      // Node 20 lacks two forms that later versions take: flags for a group, and one name for several groups.
      void new RegExp(pattern.replace(/\(\?[ims-]+:/g, '(?:'), flags);
    } catch (error) {
      const cause = String(error).split(': ').at(-1) ?? '';
      if (cause !== 'Duplicate capture group name') return invalid(Number(start), `invalid pattern: ${reword(cause)}`);
    }
  }
  return undefined;
}

/** A node, and the field of it in which the walk is. */
type Step = readonly [Node, string];

const isCaught = (path: readonly Step[]) =>
  path.some(
    ([node, field]) =>
      (node.type === 'TryStatement' && node.handler !== null && field === 'block') ||
      (node.type === 'MemberExpression' && node.property.type === 'Identifier' && node.property.name === 'catch'),
  );

/** `provided` is a name that is declared, assigned, set on the global object or probed with `typeof`. */
function roleOfName(path: readonly Step[]): 'provided' | 'used' | 'label' {
  const [[parent, field] = [], [outer, outerField] = []] = path.slice(-2).reverse();
  if (parent?.type === 'MemberExpression' && field === 'property' && !parent.computed) {
    const isGlobal = parent.object.type === 'Identifier' && parent.object.name.startsWith('global');
    return isGlobal && outer?.type === 'AssignmentExpression' && outerField === 'left' ? 'provided' : 'label';
  }
  if (field === 'key') return parent && 'computed' in parent && parent.computed ? 'used' : 'label';
  if (field === 'label' || field === 'imported' || parent?.type.startsWith('Export')) return 'label';
  const isProvided =
    /^(id|params?|local)$/.test(field ?? '') ||
    /^(ArrayPattern|RestElement)$/.test(parent?.type ?? '') ||
    (field === 'left' && parent?.type.startsWith('Assignment')) ||
    (parent?.type === 'Property' && outer?.type === 'ObjectPattern') ||
    (parent?.type === 'UnaryExpression' && parent.operator === 'typeof');
  return isProvided ? 'provided' : 'used';
}

/** What oxc's own list of a module's imports leaves out. Undefined when the tree is too deep to walk. */
function readTree(tree: Node | undefined) {
  const imports: Import[] = [];
  const uses: { name: string; offset: number }[] = [];
  const provided = new Set<string>();
  const path: Step[] = [];
  let decorator: number | undefined;

  function addImport(source: Node | undefined, form: Import['form']): void {
    if (source?.type !== 'Literal' || typeof source.value !== 'string') return;
    const caught = isCaught(path);
    const optional = caught || path.some(([{ type }]) => CONDITIONAL.test(type));
    imports.push({ specifier: source.value, offset: source.start, form, optional, caught });
  }

  function visit(node: Node): void {
    if (node.type === 'Decorator') decorator ??= node.start;
    if (node.type === 'ImportExpression') addImport(node.source, 'import');
    if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require')
      addImport(node.arguments[0], 'require');
    if (node.type === 'Identifier' && COMMONJS_NAMES.has(node.name)) {
      const role = roleOfName(path);
      if (role === 'provided') provided.add(node.name);
      if (role === 'used' && !isCaught(path)) uses.push({ name: node.name, offset: node.start });
    }
    for (const field in node) {
      const value: unknown = node[field as keyof Node];
      if (typeof value !== 'object' || value === null) continue;
      path.push([node, field]);
      for (const child of Array.isArray(value) ? value : [value]) if (child) visit(child as Node);
      path.pop();
    }
  }

  try {
    if (tree) visit(tree);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return { imports, decorator, foreign: uses.find(({ name }) => !provided.has(name)) };
}
