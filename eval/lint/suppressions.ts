import type { Location } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import type { Project } from '../loader/model.ts';
import { bodyStartOf } from '../source/fences.ts';
import { locate } from '../source/location.ts';
import { regionAt } from '../source/markdown.ts';
import type { SourceFile } from '../source/source-file.ts';
import type { RawFinding } from './findings.ts';

/** One rule named by one comment. `rule` is empty when the comment names none. */
export interface Suppression {
  readonly rule: string;
  readonly at: Location;
  readonly firstLine: number;
  readonly lastLine: number;
}

const COMMENT = /(?:<!--|#|\/\/|\/\*)[ \t]{0,9}skillgate-disable-(next-line|file)\b([^\n]{0,500})/g;

export const findSuppressions = ({ sources }: Project): Suppression[] =>
  [...sources.values()]
    .filter(({ path, text }) => text.includes('skillgate-disable-') && !path.endsWith('.json'))
    .flatMap((file) => [...suppressionsIn(file)]);

function* suppressionsIn(file: SourceFile): Generator<Suppression> {
  const { text } = file;
  const bodyStart = /\.md$/i.test(file.path) ? bodyStartOf(file) : Infinity;
  for (const { 0: whole, 1: reach, 2: rest = '', index } of text.matchAll(COMMENT)) {
    const at = locate(file, index, index + whole.length);
    const inBody = index >= bodyStart;
    // In Markdown code it is an example. In a script, anywhere but at the start of a line, it may be in a string.
    const isComment = inBody
      ? regionAt(file, bodyStart, index)?.kind === 'comment'
      : at.column < 200 && text.slice(index - at.column + 1, index).trim() === '';
    if (!isComment) continue;
    // No comment can go inside a fenced block, so one before it covers all of it.
    const next = inBody ? regionAt(file, bodyStart, index + whole.length + 1) : undefined;
    const lastLine = next?.kind === 'fence' ? locate(file, next.end).line : at.line + 1;
    const lines = reach === 'file' ? { firstLine: 1, lastLine: Infinity } : { firstLine: at.line + 1, lastLine };
    const names = rest.replace(/(\s--|-->|\*\/).*/, '').match(/[^\s,:]+/g) ?? [''];
    for (const rule of names) yield { rule, at, ...lines };
  }
}

/** The findings that a comment silences, and the comments that silence none. */
export function applySuppressions(
  findings: readonly RawFinding[],
  suppressions: readonly Suppression[],
): { silenced: Set<RawFinding>; unused: Suppression[] } {
  const silenced = new Set<RawFinding>();
  if (suppressions.length === 0) return { silenced, unused: [] };
  const byRuleAndFile = groupBy(findings, ({ rule, file }) => `${rule} ${file}`);
  const unused = suppressions.filter(({ rule, at, firstLine, lastLine }) => {
    const covered = (byRuleAndFile.get(`${rule} ${at.file}`) ?? []).filter(
      ({ line }) => line >= firstLine && line <= lastLine,
    );
    for (const finding of covered) silenced.add(finding);
    return covered.length === 0;
  });
  return { silenced, unused };
}
