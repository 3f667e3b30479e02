import { countWhile } from '../../../core/lists.ts';
import { lineStarts } from '../../location.ts';
import { sourceOf } from '../../source-file.ts';
import {
  assign,
  comparison,
  literal,
  loop,
  member,
  nameOf,
  operation,
  steps,
  UNKNOWN_CODE,
  type Code,
  type Scalar,
} from './code.ts';

/** A node of Python's `ast` module, with its class as `_` and its line and byte column as `at`. */
export interface PythonNode {
  readonly _: string;
  readonly at?: readonly [number, number];
  readonly [field: string]: unknown;
}

/** Translates the tree of `text`. */
export function fromPython(tree: PythonNode, text: string): Code {
  const starts = lineStarts(sourceOf('', text));
  const wideLines = new Set(
    Array.from(text.matchAll(/[^\0-\x7f].*/g), ({ index }) => countWhile(starts, (start) => start <= index)),
  );
  const offsetOf = ({ at }: PythonNode) => {
    if (!at) return 0;
    const start = starts[at[0] - 1] ?? 0;
    const before = wideLines.has(at[0]) ? text.slice(start, start + Math.min(at[1], 1000)) : '';
    return start + (/[^\0-\x7f]/.test(before) ? Buffer.from(before).toString('utf8', 0, at[1]).length : at[1]);
  };
  const listOf = (nodes: unknown) => (nodes ?? []) as readonly PythonNode[];
  const all = (nodes: unknown) => listOf(nodes).map(translate);
  const operatorOf = ({ op, ops }: PythonNode) => ((op ?? listOf(ops)[0]) as PythonNode | undefined)?._;
  const block = (nodes: unknown) => steps(all(nodes));

  function bind(target: unknown, value: Code): Code {
    const { elts } = (target ?? {}) as PythonNode;
    return elts
      ? steps(listOf(elts).map((each) => bind(each, operation('derive', [value]))))
      : assign(translate(target), value);
  }

  /** A method's first parameter is its class, as one object stands for a class and all its instances. */
  function functionOf(node: PythonNode, owner?: string): Code {
    const { posonlyargs, args, kwonlyargs, defaults, kw_defaults: keywordDefaults } = node.args as PythonNode;
    const names = [...listOf(posonlyargs), ...listOf(args)].map(({ arg }) => String(arg));
    const self =
      owner && /^(self|cls)$/.test(names[0] ?? '') ? [assign(nameOf(names.shift() ?? ''), nameOf(owner))] : [];
    const parameter = (name: string, position: string, fallback: unknown) =>
      assign(nameOf(name), operation('first', [nameOf(position), nameOf(`=${name}`), translate(fallback)]));
    const parameters = [
      ...names.map((name, index) => parameter(name, `${index + 1}`, listOf(defaults).at(index - names.length))),
      ...listOf(kwonlyargs).map(({ arg }, index) => parameter(String(arg), `=${arg}`, listOf(keywordDefaults)[index])),
    ];
    const body = node._ === 'Lambda' ? operation('return', [translate(node.body)]) : block(node.body);
    return { kind: 'function', body: steps([...self, ...parameters, body]) };
  }

  function classOf(node: PythonNode): Code {
    const entries = listOf(node.body).flatMap((each) => {
      const name = each.name ?? ((each.target ?? listOf(each.targets)[0]) as PythonNode | undefined)?.id;
      const value = each._.endsWith('FunctionDef') ? functionOf(each, String(node.name)) : translate(each.value);
      return typeof name === 'string' ? { key: literal(name === '__init__' ? 'constructor' : name, 0), value } : [];
    });
    return { kind: 'object', entries, offset: offsetOf(node) };
  }

  const iterate = (node: PythonNode) => bind(node.target, operation('each', [translate(node.iter)]));

  function translate(tree: unknown): Code {
    if (!tree) return UNKNOWN_CODE;
    const node = tree as PythonNode;
    if (node._ === 'Name') return nameOf(String(node.id));
    const offset = offsetOf(node);
    switch (node._) {
      case 'Constant':
        return 'value' in node ? literal(node.value as Scalar, offset) : UNKNOWN_CODE;
      case 'JoinedStr':
        return operation('join', all(node.values), offset);
      case 'Attribute':
        return member(translate(node.value), String(node.attr), offset);
      case 'Subscript':
        return { kind: 'member', of: translate(node.value), key: translate(node.slice) };
      case 'Dict': {
        const entries = all(node.values).map((value, index) => ({
          value,
          ...(listOf(node.keys)[index] && { key: translate(listOf(node.keys)[index]) }),
        }));
        return { kind: 'object', entries, offset };
      }
      case 'List':
      case 'Tuple':
      case 'Set':
        return operation('either', all(node.elts));
      case 'Call': {
        const named = listOf(node.keywords).map(({ arg, value }) => [String(arg), translate(value)] as const);
        if ((node.func as PythonNode).id !== 'dict' || listOf(node.args).length > 0)
          return { kind: 'call', callee: translate(node.func), args: all(node.args), named, offset };
        return {
          kind: 'object',
          entries: named.map(([key, value]) => (key === 'null' ? { value } : { key: literal(key, offset), value })),
          offset,
        };
      }
      case 'Import':
      case 'ImportFrom':
        return steps(
          listOf(node.names).map(({ name, asname }) => {
            const module = String(node.module ?? (asname ? name : String(name).replace(/\..*/, '')));
            const loaded: Code = { kind: 'import', module, offset };
            return node._ === 'Import'
              ? assign(nameOf(String(asname ?? module)), loaded)
              : assign(nameOf(String(asname ?? name)), member(loaded, String(name), offset));
          }),
        );
      case 'Assign':
      case 'AnnAssign':
      case 'NamedExpr':
        return bind(node.target ?? listOf(node.targets)[0], translate(node.value));
      case 'AugAssign':
        return bind(node.target, operation('join', all([node.target, node.value]), offset));
      case 'FunctionDef':
      case 'AsyncFunctionDef':
      case 'ClassDef':
        return assign(nameOf(String(node.name)), node._ === 'ClassDef' ? classOf(node) : functionOf(node));
      case 'Lambda':
        return functionOf(node);
      case 'If':
        if (((node.test as PythonNode).left as PythonNode | undefined)?.id === '__name__')
          return { kind: 'main', body: block(node.body) };
        return { kind: 'if', test: translate(node.test), yes: block(node.body), no: block(node.orelse) };
      case 'IfExp':
        return { kind: 'if', test: translate(node.test), yes: translate(node.body), no: translate(node.orelse) };
      case 'BoolOp':
        return all(node.values).reduce((test, next) => ({
          kind: 'if',
          test,
          [operatorOf(node) === 'And' ? 'yes' : 'no']: next,
        }));
      case 'Compare': {
        const operands = all([node.left, ...listOf(node.comparators)]);
        return operatorOf(node)?.endsWith('In') ? operation('in', operands) : comparison(operands);
      }
      case 'BinOp':
        return operation(operatorOf(node) === 'Add' ? 'join' : 'derive', all([node.left, node.right]), offset);
      case 'UnaryOp': {
        const operand = translate(node.operand);
        return operatorOf(node) === 'USub' && operand.kind === 'literal'
          ? literal(-Number(operand.value), offset)
          : operation('not', [operand]);
      }
      case 'For':
      case 'AsyncFor':
        return loop(steps([iterate(node), block(node.body)]));
      case 'While':
        return steps([translate(node.test), loop(block(node.body))]);
      case 'Match':
        return steps(
          listOf(node.cases).map(({ body }) => ({
            kind: 'if',
            test: operation('derive', [translate(node.subject)]),
            yes: block(body),
          })),
        );
      case 'ListComp':
      case 'SetComp':
      case 'GeneratorExp':
        return steps([
          ...listOf(node.generators).map(iterate),
          operation('derive', all([node.elt, ...listOf(node.generators).flatMap(({ ifs }) => listOf(ifs))])),
        ]);
      case 'With':
      case 'AsyncWith':
        return steps([
          ...listOf(node.items).map((item) => bind(item.optional_vars, translate(item.context_expr))),
          block(node.body),
        ]);
      case 'Try': {
        const handler = steps(listOf(node.handlers).map(({ body }) => loop(block(body))));
        return steps([
          { kind: 'try', body: steps([block(node.body), block(node.orelse)]), handler },
          block(node.finalbody),
        ]);
      }
      case 'Return':
        return operation('return', [translate(node.value)], offset);
      case 'Raise':
        return steps([translate(node.exc), operation('throw', [], offset)]);
      case 'Module':
        return block(node.body);
      case 'Break':
      case 'Continue':
        return operation('jump');
      case 'Expr':
      case 'Await':
      case 'FormattedValue':
      case 'Index':
        return translate(node.value);
      default:
        return UNKNOWN_CODE;
    }
  }
  return translate(tree);
}
