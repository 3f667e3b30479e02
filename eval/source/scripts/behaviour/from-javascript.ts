import type { ArrowFunctionExpression, Class, Function as FunctionNode, IfStatement, Node } from 'oxc-parser';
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
  type Entry,
} from './code.ts';

type Child = Node | null | undefined;

const IS_MAIN = /\brequire\.main\b|\bimport\.meta\.main\b|\bprocess\.argv\[1\]|\bis(Main|Direct)\w*/;

/** Translates the tree of `text`. What a module exports are the names that it declares, and `module.exports`. */
export function fromJavaScript(tree: Node, text: string): Code {
  const all = (nodes: readonly Child[]) => nodes.map(translate);

  function block(body: readonly Node[]): Code {
    const isHoisted = (node: Node) =>
      (node.type === 'ExportNamedDeclaration' ? node.declaration : node)?.type === 'FunctionDeclaration';
    return steps(all([...body.filter(isHoisted), ...body.filter((node) => !isHoisted(node))]));
  }

  const keyOf = (key: Node, computed: boolean): Code =>
    !computed && (key.type === 'Identifier' || key.type === 'PrivateIdentifier')
      ? literal(key.name, key.start)
      : translate(key);

  function bind(pattern: Child, value: Code, declares = true): Code {
    if (pattern?.type === 'AssignmentPattern')
      return bind(pattern.left, operation('first', [value, translate(pattern.right)]), declares);
    if (pattern?.type === 'RestElement') return bind(pattern.argument, operation('derive', [value]), declares);
    if (pattern?.type !== 'ObjectPattern' && pattern?.type !== 'ArrayPattern')
      return assign(translate(pattern), value, declares);
    const whole = nameOf(`#${pattern.start}`);
    const parts =
      pattern.type === 'ArrayPattern'
        ? pattern.elements.map((each) => bind(each, operation('derive', [whole]), declares))
        : pattern.properties.map((each) =>
            each.type === 'Property'
              ? bind(each.value, { kind: 'member', of: whole, key: keyOf(each.key, each.computed) }, declares)
              : bind(each, whole, declares),
          );
    return steps([assign(whole, value), ...parts]);
  }

  function functionOf({ params, body }: FunctionNode | ArrowFunctionExpression): Code {
    const run = body?.type === 'BlockStatement' ? translate(body) : operation('return', [translate(body)]);
    return { kind: 'function', body: steps([...params.map((each, index) => bind(each, nameOf(`${index + 1}`))), run]) };
  }

  /** One object stands for a class and all its instances. */
  function classOf({ id, body, start }: Class): Code {
    const self = assign(nameOf('this'), id ? nameOf(id.name) : UNKNOWN_CODE);
    const entries = body.body.flatMap((each): Entry[] => {
      if (!('key' in each)) return [];
      const value = translate(each.value);
      return [
        {
          key: keyOf(each.key, each.computed),
          value: value.kind === 'function' ? { ...value, body: steps([self, value.body]) } : value,
        },
      ];
    });
    return { kind: 'object', entries, offset: start };
  }

  function branch({
    test,
    consequent,
    alternate,
  }: Pick<IfStatement, 'test'> & { consequent: Child; alternate?: Child }): Code {
    const code: Code = { kind: 'if', test: translate(test), yes: translate(consequent), no: translate(alternate) };
    return IS_MAIN.test(text.slice(test.start, test.end)) ? { kind: 'main', body: code } : code;
  }

  const load = (source: Child): Code =>
    source?.type === 'Literal'
      ? { kind: 'import', module: String(source.value).replace(/^node:/, ''), offset: source.start }
      : UNKNOWN_CODE;

  function translate(node: Child): Code {
    switch (node?.type) {
      case undefined:
        return UNKNOWN_CODE;
      case 'Program':
      case 'BlockStatement':
        return block(node.body);
      case 'Literal':
        return 'regex' in node || 'bigint' in node
          ? UNKNOWN_CODE
          : literal(node.value as string | number | boolean | null, node.start);
      case 'TemplateLiteral':
        return operation(
          'join',
          node.quasis.flatMap(({ value, start }, index) => [
            literal(value.cooked ?? '', start),
            ...all(node.expressions.slice(index, index + 1)),
          ]),
          node.start,
        );
      case 'Identifier':
        return node.name === 'undefined' ? UNKNOWN_CODE : nameOf(node.name);
      case 'ThisExpression':
        return nameOf('this');
      case 'MemberExpression':
        return { kind: 'member', of: translate(node.object), key: keyOf(node.property, node.computed) };
      case 'ObjectExpression': {
        const entries = node.properties.map((each) =>
          each.type === 'Property'
            ? { key: keyOf(each.key, each.computed), value: translate(each.value) }
            : { value: translate(each.argument) },
        );
        return { kind: 'object', entries, offset: node.start };
      }
      case 'ArrayExpression':
        return operation('either', all(node.elements));
      case 'CallExpression':
      case 'NewExpression':
        if (node.callee.type === 'Identifier' && node.callee.name === 'require') return load(node.arguments[0]);
        return { kind: 'call', callee: translate(node.callee), args: all(node.arguments), offset: node.start };
      case 'ImportExpression':
        return load(node.source);
      case 'ImportDeclaration':
        return steps([
          load(node.source),
          ...node.specifiers.map((each) =>
            assign(
              nameOf(each.local.name),
              each.type === 'ImportSpecifier'
                ? { kind: 'member', of: load(node.source), key: keyOf(each.imported, false) }
                : load(node.source),
            ),
          ),
        ]);
      case 'ExportNamedDeclaration':
      case 'ExportDefaultDeclaration':
        return translate(node.declaration);
      case 'VariableDeclaration':
        return steps(node.declarations.map(({ id, init }) => bind(id, init ? translate(init) : operation('either'))));
      case 'AssignmentExpression':
        return bind(
          node.left,
          node.operator === '='
            ? translate(node.right)
            : operation(node.operator === '+=' ? 'join' : 'either', all([node.left, node.right]), node.start),
          false,
        );
      case 'UpdateExpression':
        return bind(node.argument, UNKNOWN_CODE, false);
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
        return assign(translate(node.id), 'params' in node ? functionOf(node) : classOf(node));
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return functionOf(node);
      case 'IfStatement':
      case 'ConditionalExpression':
        return branch(node);
      case 'LogicalExpression':
        return {
          kind: 'if',
          test: translate(node.left),
          [node.operator === '&&' ? 'yes' : 'no']: translate(node.right),
        };
      case 'BinaryExpression':
        if (node.operator === '+' || node.operator === 'in')
          return operation(node.operator === '+' ? 'join' : 'in', all([node.left, node.right]), node.start);
        return /\bundefined$/.test(text.slice(node.right.start, node.right.end))
          ? operation('unknown', [translate(node.left)])
          : comparison(all([node.left, node.right]));
      case 'UnaryExpression':
        if (node.operator === '-' && node.argument.type === 'Literal')
          return literal(-Number(node.argument.value), node.start);
        return operation(node.operator === '!' ? 'not' : 'unknown', [translate(node.argument)]);
      case 'SwitchStatement': {
        const test = operation('derive', [translate(node.discriminant)]);
        return steps(node.cases.map(({ consequent }) => loop({ kind: 'if', test, yes: steps(all(consequent)) })));
      }
      case 'ForOfStatement':
      case 'ForInStatement':
        return loop(
          steps([
            bind(
              node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left,
              operation('each', [translate(node.right)]),
            ),
            translate(node.body),
          ]),
        );
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return steps([
          translate(node.type === 'ForStatement' ? node.init : undefined),
          translate(node.test),
          loop(translate(node.body)),
        ]);
      case 'TryStatement': {
        const body = translate(node.block);
        const handler = node.handler && steps([bind(node.handler.param, UNKNOWN_CODE), translate(node.handler.body)]);
        return steps([handler ? { kind: 'try', body, handler } : body, translate(node.finalizer)]);
      }
      case 'ReturnStatement':
      case 'ThrowStatement':
        return operation(node.type === 'ReturnStatement' ? 'return' : 'throw', [translate(node.argument)], node.start);
      case 'BreakStatement':
      case 'ContinueStatement':
        return operation('jump');
      case 'ExpressionStatement':
      case 'ChainExpression':
        return translate(node.expression);
      case 'AwaitExpression':
      case 'SpreadElement':
        return translate(node.argument);
      case 'SequenceExpression':
        return steps(all(node.expressions));
      default:
        return UNKNOWN_CODE;
    }
  }

  const exported: Code = { kind: 'object', entries: [], offset: 0 };
  return steps([
    assign(nameOf('exports'), exported),
    assign(nameOf('module'), {
      kind: 'object',
      entries: [{ key: literal('exports', 0), value: nameOf('exports') }],
      offset: 0,
    }),
    translate(tree),
    assign(nameOf('exports'), member(nameOf('module'), 'exports', 0)),
  ]);
}
