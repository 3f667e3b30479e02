import type { Interface } from 'node:readline';
import type { Person } from '../calibrate/label/questions.ts';
import type { Terminal } from './session.ts';

/** Whoever types on standard input, which is opened at the first question. Ctrl-C and Ctrl-D end their answers. */
export function personAt(terminal: Terminal): Person & { leave(): void } {
  let reader: Interface | undefined;
  let lines: AsyncIterator<string, undefined> | undefined;
  return {
    show: (text) => terminal.stderr.write(text),
    async answer() {
      const { createInterface } = await import('node:readline');
      reader ??= createInterface({ input: terminal.stdin(), crlfDelay: Infinity, signal: terminal.catchInterrupt() });
      lines ??= reader[Symbol.asyncIterator]();
      return (await lines.next()).value;
    },
    leave: () => reader?.close(),
  };
}
