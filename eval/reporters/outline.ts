import type { Report } from '../core/report.ts';
import { plural } from '../core/text.ts';
import { EXIT } from '../core/verdict.ts';
import { isShown, type Detail } from './reporter.ts';
import { checksOf, OUTCOMES, type Row, type Section } from './section.ts';
import { SECTION_IDS, SECTIONS, type Parts } from './sections/registry.ts';

export type NamedSection = Section & { readonly id: keyof Parts | 'errors' | `inapplicable-${number}` };

export interface Outline {
  /** The worst of the sections'. */
  readonly outcome: Section['outcome'];
  /** The verdict in a few words. */
  readonly headline: string;
  readonly sections: readonly NamedSection[];
}

/** `detail` drops findings and rows below its severity. It never drops what went unchecked. */
export function outlinePart<Id extends keyof Parts>(id: Id, part: Parts[Id], detail: Detail): NamedSection {
  const section = SECTIONS[id].outline(part, detail);
  const isListed = ({ status }: Row) => (status !== 'warning' && status !== 'info') || isShown(status, detail);
  return {
    ...section,
    id,
    findings: section.findings?.filter(({ severity }) => isShown(severity, detail)),
    tables: section.tables
      ?.map((table) => ({ ...table, rows: table.rows.filter(isListed) }))
      .filter(({ rows }) => rows.length > 0),
  };
}

export function outline(report: Report, detail: Detail): Outline {
  const sections = [
    ...SECTION_IDS.flatMap((id) => (report[id] ? outlinePart(id, report[id], detail) : [])),
    ...outlineInapplicable(report),
    ...(report.errors ? [outlineErrors(report.errors)] : []),
  ].map(explainOutcome);
  const outcome =
    (Object.keys(OUTCOMES) as Section['outcome'][]).find((each) => sections.some(({ outcome }) => outcome === each)) ??
    'incomplete';
  return { outcome, headline: headlineOf(outcome, sections, report), sections };
}

function headlineOf(outcome: Section['outcome'], sections: readonly Section[], { exitCode }: Report): string {
  const dry = sections.some((section) => section.outcome === 'dry-run');
  if (outcome === 'dry-run' || (outcome === 'warn' && dry)) return `${OUTCOMES[outcome]}: nothing was scored`;
  if (outcome === 'warn' && exitCode === EXIT.pass) return 'Passed with warnings';
  const skipped = sections
    .flatMap((each) => [each.outcome, ...checksOf(each).map(({ status }) => status)])
    .filter((each) => each === 'skipped').length;
  return outcome === 'pass' && skipped > 0 ? `Passed, with ${plural(skipped, 'check')} skipped` : OUTCOMES[outcome];
}

/** A CI system counts rows, so a section that failed or has no verdict must hold a row that says so. */
function explainOutcome(section: NamedSection): NamedSection {
  const lacks = (...statuses: Row['status'][]) => !checksOf(section).some(({ status }) => statuses.includes(status));
  const status =
    section.outcome === 'fail' && lacks('fail', 'critical')
      ? 'fail'
      : section.outcome === 'incomplete' && lacks('error') && 'error';
  if (!status) return section;
  const note = `${OUTCOMES[section.outcome]}: ${section.summary}`;
  return { ...section, problems: [...(section.problems ?? []), { name: 'The run', status, note }] };
}

export const outlineInapplicable = ({ inapplicable = [] }: Report): NamedSection[] =>
  inapplicable.map(({ part, reason }, i) => ({
    id: `inapplicable-${i}`,
    title: part,
    outcome: 'inapplicable',
    summary: reason,
  }));

const outlineErrors = (errors: readonly string[]): NamedSection => ({
  id: 'errors',
  title: 'Did not run',
  outcome: 'incomplete',
  summary: plural(errors.length, 'error'),
  problems: errors.map((note, i) => ({ name: `Error ${i + 1}`, status: 'error', note })),
});
