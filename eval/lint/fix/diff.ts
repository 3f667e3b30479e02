import { createTwoFilesPatch } from 'diff';
import { redactorOf } from '../credentials.ts';
import { contentOf, type Change } from './plan-fixes.ts';

/** Quotes an awkward name as git does, so that it stays on its line and `git apply` still finds the file. */
function nameOf(path: string): string {
  const octal = (byte: number) => `\\${byte.toString(8).padStart(3, '0')}`;
  const escaped = path.replace(/[\p{Cc}\u2028\u2029"\\]/gu, (each) => Array.from(Buffer.from(each), octal).join(''));
  return escaped === path ? path : `"${escaped}"`;
}

/** A unified diff, with git's mode lines for a run bit, and with credentials starred out. */
export function diffOf({ path, text, runBit }: Change): string {
  const [a, b] = [nameOf(`a/${path}`), nameOf(`b/${path}`)];
  const head = `diff --git ${a} ${b}\n${runBit ? 'old mode 100644\nnew mode 100755\n' : ''}`;
  if (!text) return head;
  const patch = createTwoFilesPatch('', '', contentOf(text.before), contentOf(text.after));
  return `${head}--- ${a}\n+++ ${b}\n${redactorOf(text.before.text)(patch.slice(patch.indexOf('@@')))}`;
}
