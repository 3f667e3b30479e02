import type { SyntaxNode } from 'unbash';
import type { OffsetProblem } from '../outcome.ts';
import type { VariableUse } from './facts.ts';
import { UNKNOWN } from './values.ts';

/** Keeps the value of each variable so far, and the uses of those that come from outside. */
export class VariableLog {
  readonly values: Map<string, string>;
  readonly badExpansions: OffsetProblem[] = [];
  private readonly seen: VariableUse[] = [];
  private readonly assigned = new Set<string>();
  private readonly tested = new Set<string>();

  constructor(known: Readonly<Record<string, string>>) {
    this.values = new Map(Object.entries(known));
  }

  get uses(): VariableUse[] {
    return this.seen
      .filter(({ name }) => !this.assigned.has(name))
      .map((use) => ({ ...use, tested: this.tested.has(use.name) }));
  }

  /** In a branch, a second value leaves either possible. */
  assign(name: string, value = UNKNOWN, inBranch = false): void {
    const doubtful = inBranch && this.values.has(name) && this.values.get(name) !== value;
    this.values.set(name, doubtful ? UNKNOWN : value);
    this.assigned.add(name);
  }

  /** Runs `read` with the parameters from $0 on, as a shell started with `-c` has them. */
  withParameters(parameters: readonly string[], read: () => void): void {
    const names = [...'0123456789'];
    const before = names.map((name) => this.values.get(name));
    const set = (values: readonly (string | undefined)[]) =>
      names.forEach((name, i) => this.values.set(name, values[i] ?? UNKNOWN));
    set(parameters);
    read();
    set(before);
  }

  note(node: SyntaxNode, place: Omit<VariableUse, 'name' | 'text'>): void {
    if (node.type === 'SimpleExpansion') this.seen.push({ ...place, name: node.text.slice(1), text: node.text });
    else if (node.type === 'TestUnary') this.noteTest(node.operator, node.operand.text);
    else if (node.type === 'Command') node.args.forEach(({ text }, i, args) => this.noteTest(args[i - 1]?.text, text));
    else if (node.type === 'ParameterExpansion') {
      const { parameter: name, text, operation } = node;
      const operator = operation?.type === 'Default' ? operation.operator : '?';
      if (operator.endsWith('=')) this.assigned.add(name);
      if (operation?.type === 'Unknown') this.badExpansions.push({ offset: place.offset, message: text });
      else this.seen.push({ ...place, name, text, optional: place.optional || !operator.endsWith('?') });
    }
  }

  private noteTest(operator: string | undefined, operand: string): void {
    const name = operator === '-n' || operator === '-z' ? /^"?\$\{?(\w+)/.exec(operand)?.[1] : undefined;
    if (name) this.tested.add(name);
  }
}
