import type { Report, Sections } from '../../core/report.ts';
import { plural } from '../../core/text.ts';
import { EXIT } from '../../core/verdict.ts';
import { isShown, type RenderOptions } from '../reporter.ts';
import { outlineCaseList, outlineCases } from './cases.ts';
import { outlineDrift } from './drift.ts';
import { outlineCalibration, outlineRecord, outlineScaffold, outlineScore } from './judge.ts';
import { outlineLint } from './lint.ts';
import { outlinePii } from './pii.ts';
import { checksOf, OUTCOMES, type Row, type Section } from './section.ts';

type Parts = Required<Sections>;

/** The type makes a new part of the report fail to compile until it is listed here. */
const OUTLINERS: { readonly [Id in keyof Parts]: (part: Parts[Id]) => Section } = {
  tier1: outlineLint,
  tier2: outlineDrift,
  record: outlineRecord,
  calibration: outlineCalibration,
  score: outlineScore,
  scaffold: outlineScaffold,
  cases: outlineCases,
  caseList: outlineCaseList,
  pii: outlinePii,
};

export interface Outline {
  /** The worst of the sections'. */
  readonly outcome: Section['outcome'];
  /** The verdict in a few words. */
  readonly headline: string;
  readonly sections: readonly Section[];
}

/** `detail` drops findings below its severity. It never drops what went unchecked. */
export function outline(report: Report, detail: RenderOptions['detail']): Outline {
  const outlinePart = <Id extends keyof Parts>(id: Id, parts: Partial<Parts>) => {
    const part: Parts[Id] | undefined = parts[id];
    return part ? OUTLINERS[id](part) : [];
  };
  const isListed = ({ status }: Row) => (status !== 'warning' && status !== 'info') || isShown(status, detail);
  const sections = [
    ...(Object.keys(OUTLINERS) as (keyof Parts)[]).flatMap((id) => outlinePart(id, report)),
    ...(report.errors ? [outlineErrors(report.errors)] : []),
  ]
    .map(explainOutcome)
    .map((section) => ({
      ...section,
      tables: section.tables
        .map((table) => ({ ...table, rows: table.rows.filter(isListed) }))
        .filter(({ rows }) => rows.length > 0),
    }));
  const outcome =
    (Object.keys(OUTCOMES) as Section['outcome'][]).find((each) => sections.some(({ outcome }) => outcome === each)) ??
    'incomplete';
  return { outcome, headline: headlineOf(outcome, sections, report), sections };
}

function headlineOf(outcome: Section['outcome'], sections: readonly Section[], { exitCode }: Report): string {
  const dry = sections.some((section) => section.outcome === 'dry-run');
  if (outcome === 'dry-run' || (outcome === 'warn' && dry)) return `${OUTCOMES[outcome]}: nothing was scored`;
  if (outcome === 'warn' && exitCode === EXIT.pass) return 'Passed with warnings';
  const skipped = sections.flatMap(checksOf).filter(({ status }) => status === 'skipped').length;
  return outcome === 'pass' && skipped > 0 ? `Passed, with ${plural(skipped, 'check')} skipped` : OUTCOMES[outcome];
}

/** A CI system counts rows, so a section that did not pass must hold a row that says so. */
function explainOutcome(section: Section): Section {
  const lacks = (...statuses: Row['status'][]) => !checksOf(section).some(({ status }) => statuses.includes(status));
  const status =
    section.outcome === 'fail' && lacks('fail', 'critical')
      ? 'fail'
      : section.outcome === 'incomplete' && lacks('error') && 'error';
  if (!status) return section;
  const note = `${OUTCOMES[section.outcome]}: ${section.summary}`;
  return { ...section, problems: [...section.problems, { name: 'The run', status, note }] };
}

const outlineErrors = (errors: readonly string[]): Section => ({
  id: 'errors',
  title: 'Did not run',
  outcome: 'incomplete',
  summary: plural(errors.length, 'error'),
  facts: [],
  problems: errors.map((note, i) => ({ name: `Error ${i + 1}`, status: 'error', note })),
  tables: [],
  rules: {},
});
