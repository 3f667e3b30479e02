// The commands through which shell code reads, prints, tests and exits.
import type { Word } from 'unbash';
import { evaluate } from '../shell/evaluate.ts';
import { UNKNOWN } from '../shell/values.ts';
import { assign, comparison, literal, nameOf, operation, steps, UNKNOWN_CODE, type Code, type Entry } from './code.ts';

type Translate = (word: Word) => Code;

export const NO_VARIABLES = { variables: new Map<string, string>(), folder: '.', replacesText: false };
const STDIN = operation('stdin');

/** Undefined for a command that is none of these. */
export function translateBuiltIn(
  program: string,
  words: readonly Word[],
  operands: readonly Word[],
  offset: number,
  codeOf: Translate,
): Code | undefined {
  const print = (code: Code) => operation('print', [code], offset);
  const [first] = operands;
  const has = (pattern: RegExp) => words.some(({ text }) => pattern.test(text));
  switch (program) {
    case 'exit':
    case 'return':
      return operation(
        program,
        first && /^\d+$/.test(first.text) ? [literal(Number(first.text), offset)] : operands.map(codeOf),
        offset,
      );
    case 'break':
    case 'continue':
      return operation('jump');
    case 'echo':
      return print(
        operation(
          'join',
          operands.map(codeOf).flatMap((each, index) => (index > 0 ? [literal(' ', offset), each] : each)),
          first?.pos,
        ),
      );
    case 'printf':
      return first && !has(/^-v$/) ? print(formatted(first, operands.slice(1), codeOf)) : undefined;
    case '':
    case 'cat':
      return operands.every(({ text }) => text === '/dev/stdin') ? print(STDIN) : undefined;
    case 'timeout':
      return operands.length === 2 && has(/^cat$/) ? print(STDIN) : undefined;
    case 'read':
      return steps([
        ...operands
          .filter(({ text }) => /^[a-z_]\w*$/i.test(text))
          .map(({ text }, _, names) =>
            assign(nameOf(text), names.length === 1 ? STDIN : operation('derive', [STDIN]), false),
          ),
        UNKNOWN_CODE,
      ]);
    case '[':
    case 'test':
      if (has(/^(==?|!=|-(eq|ne|[gl][te]))$/)) return comparison(operands.map(codeOf));
      return operation(has(/^-[^n]$/) ? 'unknown' : 'either', operands.map(codeOf));
    case 'jq':
      return jq(words, offset, codeOf);
    default:
      return undefined;
  }
}

function formatted(format: Word, values: readonly Word[], codeOf: Translate): Code {
  const pieces = evaluate(format, NO_VARIABLES)
    .replace(/\\n$/, '')
    .split(/%[sbd]/);
  const parts = pieces.flatMap((piece, index) => [
    literal(
      piece.replace(/\\(.)/g, (escape, letter) => (letter === 'n' ? ' ' : letter === '\\' ? letter : escape)),
      format.pos,
    ),
    ...values.slice(index, Math.min(index + 1, pieces.length - 1)).map(codeOf),
  ]);
  return operation('join', pieces.join('') === UNKNOWN ? [codeOf(format)] : parts, format.pos);
}

function jq(words: readonly Word[], offset: number, codeOf: Translate): Code {
  const entries: Entry[] = [];
  const operands: Word[] = [];
  let readsInput = true;
  for (let index = 0, word = words[0]; word; word = words[++index]) {
    if (/^--(arg|argjson|rawfile|slurpfile)$/.test(word.text)) {
      const [name, value] = [words[++index], words[++index]];
      entries.push({
        key: literal(`$${name?.value}`, offset),
        value: value && word.text === '--arg' ? codeOf(value) : UNKNOWN_CODE,
      });
    } else if (/^-[a-zA-Z]*[nRsf]|^--(null-input|raw-input|slurp|from-file)$/.test(word.text)) readsInput = false;
    else if (!word.text.startsWith('-')) operands.push(word);
  }
  const [program, file] = operands;
  const input = readsInput && (!file || file.text === '/dev/stdin') ? STDIN : UNKNOWN_CODE;
  return operation(
    'jq',
    [program ? codeOf(program) : literal('.', offset), input, { kind: 'object', entries, offset }],
    offset,
  );
}
