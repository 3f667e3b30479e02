import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Past 30,000 characters the host keeps only the first 2,000, which would lose the verdict. These count bytes, to be safe. */
const HEAD_BYTES = 18_000;
const TAIL_BYTES = 8_000;

const MEANINGS = [
  'passed, or a dry run with a valid plan.',
  'failed, with a CRITICAL finding, drift or a failed gate.',
  'not a pass, with only warnings or with no verdict.',
  'reserved for Tier 3; nothing was run.',
];

const INTERRUPTED =
  'Stopped early, because Claude Code gives a command two minutes. Run skillgate in a terminal for the whole result.';

/**
 * The output as the conversation gets it, with the exit code on the last line.
 * @param {import('./run-program.mjs').Outcome} outcome
 */
export function present({ output, code, interrupted }) {
  // A file that is quoted in a finding must not close the tag that the skills put around this.
  const text = shorten(output.trimEnd().replaceAll('</skillgate-output', '<\\/skillgate-output'));
  const verdict = `Exit code ${code}: ${MEANINGS[code] ?? 'no verdict.'}`;
  return `${[text, interrupted && INTERRUPTED, verdict].filter(Boolean).join('\n\n')}\n`;
}

/**
 * Keeps the start and the end, where the summaries are.
 * @param {string} text
 */
function shorten(text) {
  const bytes = Buffer.from(text);
  if (bytes.length <= HEAD_BYTES + TAIL_BYTES) return text;
  const head = bytes.toString('utf8', 0, HEAD_BYTES).replace(/\n[^\n]*$/, '');
  const tail = bytes.toString('utf8', bytes.length - TAIL_BYTES).replace(/^[^\n]*\n/, '');
  const summaries = text.slice(head.length, -tail.length).match(/^(Tier \d|Probe|Release|Cases): .{0,200}/gm) ?? [];
  return [head, `[Too long for the conversation: the middle is left out. ${save(text)}]`, ...summaries, tail].join(
    '\n',
  );
}

/** @param {string} text */
function save(text) {
  try {
    const file = join(mkdtempSync(join(tmpdir(), 'skillgate-output-')), 'report.txt');
    writeFileSync(file, `${text}\n`);
    return `The whole output is in ${file}`;
  } catch {
    return 'Run skillgate in a terminal to see it all.';
  }
}
