import { posix } from 'node:path';
import type { Command, ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { isKnown, LONGEST_PATH, pathFrom, UNKNOWN } from './values.ts';

export interface Scope {
  readonly variables: ReadonlyMap<string, string>;
  readonly folder: string;
  /** Whether `${NAME}` is replaced before the shell starts, and so inside single quotes too. */
  readonly replacesText: boolean;
}

const DEEPEST = 8;

/** Works out a word from known variables and the usual ways in which a script finds its own folder. */
export function evaluate(word: Word, scope: Scope, depth = 0): string {
  if (depth > DEEPEST) return UNKNOWN;
  return word.parts ? evaluateParts(word.parts, word.text, scope, depth) : word.value;
}

function evaluateParts(parts: readonly WordPart[], text: string, scope: Scope, depth: number): string {
  const values = parts.map((part) => evaluatePart(part, scope, depth));
  return values.reduce((sum, { length }) => sum + length, 0) > text.length + LONGEST_PATH ? UNKNOWN : values.join('');
}

function variable(name: string, { variables }: Scope): string {
  const value = variables.get(name) ?? UNKNOWN;
  return value.length > LONGEST_PATH ? UNKNOWN : value;
}

function evaluatePart(part: WordPart, scope: Scope, depth: number): string {
  switch (part.type) {
    case 'Literal':
    case 'AnsiCQuoted':
      return part.value;
    case 'SingleQuoted':
      return scope.replacesText && part.value.length <= LONGEST_PATH
        ? part.value.replace(/\$\{(\w+)\}/g, (_, name) => variable(name, scope))
        : part.value;
    case 'DoubleQuoted':
      return evaluateParts(part.parts, part.text, scope, depth);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), scope);
    case 'ParameterExpansion':
      return expand(part, scope);
    case 'CommandExpansion':
      return part.script ? outputOf(part.script, scope, depth + 1) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function expand({ parameter, prefix, index, operation }: ParameterExpansionPart, scope: Scope): string {
  const value = prefix || (index && index.text !== '0') ? UNKNOWN : variable(parameter, scope);
  if (!operation) return value;
  if (!isKnown(value) || value === '') return UNKNOWN;
  if (operation.type === 'Default' && !operation.operator.endsWith('+')) return value;
  const dropsName = operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*';
  return dropsName ? posix.dirname(value) : UNKNOWN;
}

function outputOf(script: ParsedScript, scope: Scope, depth: number): string {
  const steps = script.commands.flatMap(({ command }): readonly (typeof command)[] =>
    command.type === 'AndOr' && !command.operators.includes('||') ? command.commands : [command],
  );
  let { folder } = scope;
  for (const [index, step] of steps.entries()) {
    if (step.type !== 'Command') break;
    const [path = UNKNOWN, ...others] = operandsOf(step, { ...scope, folder }, depth);
    const name = step.name?.value;
    if (name === 'cd') folder = pathFrom(folder, path);
    else if (index < steps.length - 1 || others.length > 0) break;
    else if (name === 'pwd') return folder.startsWith('/') ? folder : UNKNOWN;
    else if (!isKnown(path) || !path.startsWith('/')) break;
    else if (name === 'dirname') return posix.dirname(path);
    else if (name === 'realpath' || name === 'readlink') return posix.normalize(path);
  }
  return UNKNOWN;
}

const operandsOf = (command: Command, scope: Scope, depth: number): string[] =>
  command.args
    .filter((word) => !word.text.startsWith('-'))
    .map((word) => (word.type === 'Word' ? evaluate(word, scope, depth) : UNKNOWN));
