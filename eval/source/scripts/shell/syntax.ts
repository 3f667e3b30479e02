import type { ParsedScript, SyntaxNode } from 'unbash';
import { INPUT_LIMITS } from '../../limits.ts';
import type { OffsetProblem } from '../outcome.ts';

/** The first error that a shell would reach. Text after a last `exit` or `exec` may be data or another language. */
export function firstError({ errors, commands }: ParsedScript): OffsetProblem | undefined {
  const [error] = errors ?? [];
  return error && error.pos < endOfCode(commands) ? { offset: error.pos, message: error.message } : undefined;
}

/** The offset just past the first statement that always leaves the script. */
export function endOfCode(statements: ParsedScript['commands']): number {
  const last = statements.find(
    ({ command, background }) =>
      !background &&
      command.type === 'Command' &&
      (command.name?.value === 'exit' || (command.name?.value === 'exec' && command.args.length > 0)),
  );
  return last ? last.end + 1 : Infinity;
}

/** Slips that the grammar allows but that cannot do what was meant. */
export function slipIn(node: SyntaxNode): OffsetProblem | undefined {
  if (node.type === 'HereDoc' && node.delimiter && !node.closing) {
    const { value } = node.delimiter;
    if (!node.body.text.split('\n').some((line) => line.trim() === value)) return undefined;
    return { offset: node.pos, message: `the here-document never ends, as its closing ${value} has spaces around it` };
  }
  if (node.type !== 'Command' || !node.name) return undefined;
  const last = node.args.at(-1);
  if (
    node.name.text === '[' &&
    (last?.type !== 'Word' || last.value !== ']') &&
    !/^"?\$[@*]"?$/.test(last?.text ?? '')
  ) {
    return { offset: node.pos, message: 'the test lacks its closing "]", with a space before it' };
  }
  return /^\[\[?[-!"$]/.test(node.name.text) && last?.text.endsWith(']')
    ? { offset: node.pos, message: 'the test lacks a space after "["' }
    : undefined;
}

/** Whether what follows `||` ends the script with a failure, and so is no fallback. */
export function givesUp(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'BraceGroup') return givesUp(node.body.commands.at(-1)?.command);
  return (
    node?.type === 'Command' && /^(exit|return|die|fail)$/.test(node.name?.value ?? '') && node.args[0]?.text !== '0'
  );
}

/** The offsets of the simple commands whose failure makes a node fail. */
export function decidingIn(node: SyntaxNode | undefined): number[] {
  if (node?.type === 'Command') return node.name ? [node.name.pos] : [];
  if (node?.type === 'Statement') return node.background ? [] : decidingIn(node.command);
  if (node?.type === 'AndOr') return node.commands.slice(node.operators.lastIndexOf('||') + 1).flatMap(decidingIn);
  const isSequence = node?.type === 'Script' || (node?.type === 'Pipeline' && node.prefixes.length === 0);
  return isSequence ? decidingIn(node.commands.at(-1)) : [];
}

/** A rough count of open substitutions, made before the parser, whose time grows with depth times length. */
export function nestsDeeply(text: string): boolean {
  let depth = 0;
  return (text.match(/[$<>][({]|[)}]/g) ?? []).some((bracket) => {
    depth = bracket.length > 1 ? depth + 1 : Math.max(0, depth - 1);
    return depth > INPUT_LIMITS.nesting;
  });
}
