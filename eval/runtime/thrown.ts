import { ROOT_NAME } from './observation.ts';

/** An error that Python, Node, Go or Rust printed with its stack. */
export interface Thrown {
  /** Its class and message, as in `KeyError: 'name'`. */
  readonly line: string;
  /** All that was printed of it, with its causes. */
  readonly text: string;
  /** The plugin's own code raised it, and no library that the code called. */
  readonly isOwn: boolean;
}

const PYTHON_FRAME = /^ {2}File "(.*)", line \d+/;
const PYTHON_CHAIN = /^(Traceback \(|During handling of|The above exception|\s)/;
const NODE_FRAME = /^\s+at (?!.*node:internal\/modules)(.*)/;
const NODE_ERROR = /^([\w.]*(Error|Exception)\b|error: )/;
const PANIC = /^(panic: |thread '.*' panicked)/;

/** The end of an output, without empty lines. */
export const lastLinesOf = (output: string): string[] =>
  output
    .slice(-100_000)
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .slice(-200)
    .map((line) => line.slice(0, 500));

/** The last one in an observation's standard error, whatever follows it. */
export function lastThrown(stderr: string): Thrown | undefined {
  const lines = lastLinesOf(stderr);
  const python = lines.findLastIndex((line) => PYTHON_FRAME.test(line));
  const lastFrame = lines.findLastIndex((line) => /^\s+at \S.*:\d+:\d+\)?( \{)?$/.test(line));
  const node = lines.findLastIndex((line, i) => i < lastFrame && NODE_ERROR.test(line));
  if (node > python) return thrownInNode(lines, node);
  if (python >= 0) return thrownInPython(lines, python);
  const line = lines.findLast((each) => PANIC.test(each));
  return line === undefined ? undefined : { line, text: lines.slice(lines.indexOf(line)).join('\n'), isOwn: false };
}

function thrownInNode(lines: readonly string[], index: number): Thrown {
  // Above an error that nothing caught, Node quotes the line of source and marks the place.
  const start = /^\s*\^+$/.test(lines[index - 1] ?? '') ? Math.max(0, index - 2) : index;
  const [place = ''] = lines.slice(index).flatMap((line) => NODE_FRAME.exec(line)?.[1] ?? []);
  return { line: lines[index] ?? '', text: lines.slice(start).join('\n'), isOwn: isOwnPlace(place) };
}

function thrownInPython(lines: readonly string[], frame: number): Thrown | undefined {
  const end = lines.findIndex((line, i) => i > frame && /^\S/.test(line));
  if (end < 0) return undefined;
  // The message of a cause stands just above the sentence that links it.
  const isPart = (line: string, i: number) => PYTHON_CHAIN.test(line) || /^(During|The above)/.test(lines[i + 1] ?? '');
  const start = lines.findLastIndex((line, i) => i < frame && !isPart(line, i)) + 1;
  const place = PYTHON_FRAME.exec(lines[frame] ?? '')?.[1] ?? '';
  return { line: lines[end] ?? '', text: lines.slice(start, end + 1).join('\n'), isOwn: isOwnPlace(place) };
}

const isOwnPlace = (place: string): boolean =>
  (place.includes(ROOT_NAME) || /<string>|<stdin>|\[eval\]/.test(place)) && !/node_modules|site-packages/.test(place);
