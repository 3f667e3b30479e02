// The files that a Python script reads from beside itself, where it builds their paths with pathlib from plain text.
import { posix } from 'node:path';

export interface FileRead {
  /** From the script's folder. */
  readonly path: string;
  readonly offset: number;
}

const STEPS = /(?:\.resolve\(\)|\.absolute\(\)|\.parent\b| \/ ["'][\w./-]+["'])*/.source;
const PATH = new RegExp(`(?<![\\w.])(Path\\(__file__\\)|[A-Za-z_]\\w*)(${STEPS})`, 'g');
const OPENED = /(?<![\w.])open\($|\bcopy(?:2|file)?\($/;

export function findFileReads(text: string): FileRead[] {
  if (!text.includes('Path(__file__)')) return [];
  const code = text.replace(/^[ \t]*#.*|"""[^]*?"""/gm, (comment) => ' '.repeat(comment.length));
  const paths = new Map([['Path(__file__)', 'script']]);
  const reads: FileRead[] = [];
  const otherwiseUsed = new Set<string>();
  for (const { 0: whole, 1: name = '', 2: steps = '', index } of code.matchAll(PATH)) {
    const start = paths.get(name);
    if (start === undefined) continue;
    const before = code.slice(Math.max(0, index - 200), index);
    const after = code.slice(index + whole.length, index + whole.length + 40);
    const parts = [...steps.matchAll(/\.parent|["']([^"']+)["']/g)].map(([, part = '..']) => part);
    const path = posix.join(start, ...parts);
    const assigned = /^[ \t]*(?:#.*)?\n/.test(after) ? /\n[ \t]*(\w+) = $/.exec(before)?.[1] : undefined;
    const isRead =
      /^\)?\.read_(?:text|bytes)\(/.test(after) || (OPENED.test(before) && !/^, *(?:mode=)?["'][wax]|^ \//.test(after));
    if (after.startsWith(' = ')) paths.delete(name);
    else if (assigned) paths.set(assigned, path);
    // Code that tests, writes or hands on the path, or catches the failure, may not need the file.
    else if (isRead && !/\btry:\n(?:.*\n){0,3}.*$/.test(before)) reads.push({ path, offset: index });
    else otherwiseUsed.add(path);
  }
  return reads.filter(({ path }) => !otherwiseUsed.has(path) && !otherwiseUsed.has(posix.dirname(path)));
}
