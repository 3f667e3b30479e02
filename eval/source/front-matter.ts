import type { Location } from '../core/lint-report.ts';
import { isRecord } from '../core/objects.ts';
import { formatCount } from '../core/text.ts';
import { Data, type Span, type SpanFinder } from './data.ts';
import { findFences, type MissedFence } from './fences.ts';
import { parseHostYaml, type Repair } from './host-yaml.ts';
import { INPUT_LIMITS } from './limits.ts';
import { locate } from './location.ts';
import { findRejection } from './other-loaders.ts';
import { readPlainFields } from './plain-fields.ts';
import type { SourceFile } from './source-file.ts';

type FrontMatterProblem = { readonly at: Location } & (
  | { readonly kind: 'missed-fence'; readonly cause: MissedFence }
  | { readonly kind: 'early-fence' | 'loose-fence' }
  | { readonly kind: 'syntax' | 'limit'; readonly message: string }
  | { readonly kind: 'duplicate-key'; readonly key: string }
  /** The host reads it, but strict loaders do not. */
  | { readonly kind: 'not-strict'; readonly message: string; readonly repairs: readonly Repair[] }
);

export interface FrontMatter {
  /** As the host reads them, with its repairs and its losses. Always an object. */
  readonly fields: Data;
  /** The text between the fences, if the host finds any. */
  readonly span?: Span;
  /** The offset in `file.text` at which the body starts. */
  readonly bodyStart: number;
  /** The author wrote front matter, and the host reads none of it. */
  readonly lost: boolean;
  readonly problems: readonly FrontMatterProblem[];
}

type Reading = Pick<FrontMatter, 'fields' | 'lost' | 'problems'>;

const TOP = { start: 0, end: 0 };
const atTop: SpanFinder = () => ({ key: TOP, value: TOP });
const noFields = (file: SourceFile): Data => new Data(file, {}, atTop);
const lose = (file: SourceFile, problem: FrontMatterProblem): Reading => ({
  fields: noFields(file),
  lost: true,
  problems: [problem],
});

/** Reads the front matter of a Markdown file as Claude Code does. Never throws. */
export function parseFrontMatter(file: SourceFile): FrontMatter {
  const fences = findFences(file);
  if (!fences) return { fields: noFields(file), bodyStart: 0, lost: false, problems: [] };
  if ('missed' in fences) {
    const at = locate(file, fences.offset);
    return { ...lose(file, { kind: 'missed-fence', cause: fences.missed, at }), bodyStart: 0 };
  }
  const { span, bodyStart, closing } = fences;
  const { fields, lost, problems } = readFields(file, span);
  if (closing === 'own-line') return { fields, span, bodyStart, lost, problems };
  const fence = { kind: `${closing}-fence`, at: locate(file, span.end) } as const;
  const syntax = problems.find(({ kind }) => kind === 'syntax');
  // One cause is enough: either the fence broke the YAML on its line, or the YAML broke before it.
  const causes = syntax
    ? [closing === 'early' && syntax.at.line === fence.at.line ? fence : syntax]
    : [...problems, fence];
  return { fields, span, bodyStart, lost, problems: causes };
}

function readFields(file: SourceFile, span: Span): Reading {
  const length = span.end - span.start;
  const limit = INPUT_LIMITS.frontMatterCharacters;
  if (length > limit) {
    const message = `it has ${formatCount(length)} characters; the limit is ${formatCount(limit)}`;
    return lose(file, { kind: 'limit', message, at: locate(file, 0) });
  }
  const plain = readPlainFields(file, span);
  if (plain) return { fields: plain, lost: false, problems: [] };

  const parsed = parseHostYaml(file, span);
  if ('message' in parsed) {
    return lose(file, { kind: parsed.overLimit ? 'limit' : 'syntax', message: parsed.message, at: parsed.at });
  }
  const { data, repairs } = parsed;
  if (data.value === null) return { fields: noFields(file), lost: false, problems: [] };
  if (!isRecord(data.value)) {
    const found = Array.isArray(data.value) ? 'a list' : 'plain text';
    return lose(file, { kind: 'syntax', message: `expected "key: value" lines, but found ${found}`, at: data.at });
  }

  const problems: FrontMatterProblem[] = parsed.duplicates().map((each) => ({ kind: 'duplicate-key', ...each }));
  // Text that needed repairs was never checked against the limits as it stands, so gray-matter may not expand it.
  const rejection = parsed.rejection ?? findRejection(file, span.end);
  if (rejection) {
    problems.push({ kind: 'not-strict', message: rejection.message, at: rejection.at, repairs });
  }
  return { fields: data, lost: false, problems };
}
