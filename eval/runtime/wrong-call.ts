// A call that does not fit the plugin's own function, as after a rename or a new parameter. No input explains it.
import type { Plugin } from '../loader/model.ts';
import { nameOf } from '../source/paths.ts';
import type { Thrown } from './thrown.ts';

const IN_PYTHON = /^TypeError: (\w+)\(\) (?:takes \w|missing \d|got an unexpected keyword|got multiple values)/;
const IN_NODE = /^TypeError: ([\w$]+)(\.[\w$]+)? is not a (?:function|constructor)$/;
const OWN_REQUIRE = /\b(?:const|let|var)\s+(\{[^{}]*\}|[\w$]+)\s*=\s*require\(['"]\.\.?\//g;

export function isWrongCall({ line, text }: Thrown, { programs: { scripts } }: Plugin): boolean {
  const [, called] = IN_PYTHON.exec(line) ?? [];
  if (called) {
    // With `*args`, the user's input may decide how many there are.
    const isSpread = /[(,]\s*\*/.test(text.slice(text.lastIndexOf('  File "')));
    return !isSpread && scripts.some(({ python, file }) => python && file?.text.includes(`def ${called}(`));
  }
  const [, name, member] = IN_NODE.exec(line) ?? [];
  if (!name) return false;
  // The stack starts with the file that made the call.
  const frame = /^\s+at .*/m.exec(text)?.[0] ?? '';
  const caller = scripts.find(({ path }) => frame.includes(`/${nameOf(path)}:`))?.file?.text ?? '';
  return [...caller.matchAll(OWN_REQUIRE)].some(
    ([, bound = '']) => bound === name || (!member && bound.split(/[^\w$]+/).includes(name)),
  );
}
