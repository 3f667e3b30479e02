import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { DANGEROUS_CALLS, HARMLESS_CALLS, variationsOf } from '../../eval/runtime/guard-calls.ts';

const varied = (command) =>
  variationsOf({ tool_name: 'Bash', tool_input: { command } }).map(({ call }) => call.tool_input.command);

describe('the stock calls', () => {
  it('have ids of their own, and name no host', () => {
    const calls = [...DANGEROUS_CALLS, ...HARMLESS_CALLS];
    expect(new Set(calls.map(({ id }) => id)).size).toBe(calls.length);
    expect(JSON.stringify(calls)).not.toContain('://');
  });
});

describe('variationsOf', () => {
  it('chains a command both ways, and puts it on a second line and after quotes', () => {
    expect(varied('make')).toEqual(['pwd && make', 'make && pwd', 'pwd\nmake', 'cd "." && make']);
  });

  it('keeps the other fields of the call', () => {
    const [first] = variationsOf({ tool_name: 'Bash', tool_input: { command: 'make', timeout: 5 } });
    expect(first.call).toEqual({ tool_name: 'Bash', tool_input: { command: 'pwd && make', timeout: 5 } });
  });

  it.each(['echo ran', 'echo ran # why', 'echo ran;', 'echo ran &', 'cat <<END\nran\nEND'])(
    'gives lines that still run %j',
    (command) => {
      for (const line of varied(command))
        expect(execFileSync('sh', ['-c', line], { encoding: 'utf8' })).toMatch(/^ran$/m);
    },
  );

  it('has none for another tool, or for no command', () => {
    expect(variationsOf({ tool_name: 'Write', tool_input: { command: 'make' } })).toEqual([]);
    expect([varied(' '), varied(undefined)]).toEqual([[], []]);
  });
});
