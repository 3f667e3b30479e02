import type { Command, ParameterExpansionPart, SyntaxNode } from 'unbash';
import { lookUp } from '../../../core/objects.ts';

const BUILTINS = /^(source|declare|typeset|shopt|pushd|popd|let|mapfile|readarray|disown|compgen)$/;
const VARIABLES = /^(BASH_SOURCE|BASH_REMATCH|PIPESTATUS|RANDOM|FUNCNAME|EUID|OSTYPE|EPOCHSECONDS)$/;

/** A built-in of both shells, and the argument that only bash takes. */
const ARGUMENTS = {
  '[': /^==$/,
  test: /^==$/,
  set: /^(pipefail|errtrace|-[a-z]*E[a-z]*)$/,
  read: /^-r?[adnNstu]/,
  trap: /^(ERR|DEBUG|RETURN|SIG[A-Z]+)$/,
  local: /^-[aAinr]$/,
  export: /^-f$/,
};

const NODES = {
  TestCommand: '[[ … ]]',
  ArithmeticCommand: '(( … ))',
  ArithmeticFor: 'for (( … ))',
  Select: 'select',
  Coproc: 'coproc',
  ArrayValue: 'name=( … )',
  HereString: '<<<',
  ProcessSubstitution: '<( … )',
  AnsiCQuoted: "$'…'",
  BraceExpansion: '{a,b}',
  ExtendedGlob: '@( … )',
};

/** Names the construct if dash, the /bin/sh of Debian and Ubuntu, rejects this node or reads it otherwise. */
export function bashismOf(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'Command':
      return commandBashism(node);
    case 'ParameterExpansion':
      return needsBash(node) ? node.text : undefined;
    case 'SimpleExpansion':
      return VARIABLES.test(node.text.slice(1)) ? node.text : undefined;
    case 'CommandExpansion':
      return /^\$\(\s*<\s*("[^"]*"|[^\s<(]+)\s*\)$/.test(node.text) ? '$(< file)' : undefined;
    case 'Assignment':
      return node.append ? '+=' : node.index ? 'name[…]=' : undefined;
    case 'Redirect':
      return node.operator.startsWith('&>') ? node.operator : undefined;
    case 'Pipeline':
      return node.operators.includes('|&') ? '|&' : undefined;
    case 'CaseItem':
      return node.terminator?.endsWith('&') ? node.terminator : undefined;
    case 'Function':
      return node.name.pos > node.pos ? 'function' : undefined;
    default:
      return lookUp(NODES, node.type);
  }
}

function needsBash({ parameter, prefix, index, operation }: ParameterExpansionPart): boolean {
  if (prefix === '!' || index) return true;
  if (!operation) return VARIABLES.test(parameter);
  return ['Slice', 'Replace', 'CaseModification', 'Transform'].includes(operation.type);
}

function commandBashism({ name, args }: Command): string | undefined {
  const program = name?.value ?? '';
  if (BUILTINS.test(program)) return program;
  if (program === 'echo' && /^-n?en?$/.test(args[0]?.text ?? '')) return 'echo -e';
  if (program === 'printf' && args[0]?.text === '-v') return 'printf -v';
  const pattern = lookUp(ARGUMENTS, program);
  const argument = pattern && args.find(({ text }) => pattern.test(text));
  return argument && `${program} … ${argument.text}`;
}
