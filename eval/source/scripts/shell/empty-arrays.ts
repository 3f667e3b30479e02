import type { SyntaxNode } from 'unbash';
import type { Argument } from './values.ts';

/** Finds where code under `set -u` expands an array that may still be empty, which bash before 4.4 takes for unset. */
export class EmptyArrayLog {
  private isStrict = false;
  private readonly empty = new Set<string>();
  private readonly counted = new Set<string>();
  private readonly found: Argument[] = [];

  /** Code that asks for an array's length is taken to check it. */
  get expansions(): Argument[] {
    return this.found.filter(({ value }) => !this.counted.has(value));
  }

  note(node: SyntaxNode, offset: number, { choice, optional }: { choice?: boolean; optional?: boolean }): void {
    if (node.type === 'Command' && node.name?.value === 'set') {
      const options = node.args.map(({ text }) => text).join(' ');
      if (/\+[a-z]*u|\+o nounset/.test(options)) this.isStrict = false;
      else this.isStrict ||= /(?:^| )-[a-zA-Z]*u|nounset/.test(options);
    } else if (node.type === 'Assignment') {
      const isEmpty = node.value.type === 'ArrayValue' && node.value.elements.length === 0;
      if (isEmpty && !node.append) this.empty.add(node.name);
      // A loop is taken to run at least once.
      else if (!choice) this.empty.delete(node.name);
    } else if (node.type === 'ParameterExpansion' && /^[@*]$/.test(node.index?.text ?? '')) {
      const { parameter, prefix, operation, text } = node;
      if (prefix === '#') this.counted.add(parameter);
      else if (this.isStrict && !prefix && !operation && !optional && this.empty.has(parameter))
        this.found.push({ value: parameter, text, offset });
    }
  }
}
