import { groupBy } from '../../core/lists.ts';
import type { ReleaseChange, ReleasedPlugin, ReleaseReport } from '../../core/release-report.ts';
import { byCodePoint, formatCount, plural, shortRef, wordsOf } from '../../core/text.ts';
import { countFindings, skippedTable } from '../findings.ts';
import type { Row, SectionModule } from '../section.ts';

/** Of one kind and one change. More are counted, and named in the details. */
const MOST_NAMED = 3;
const VERBS = ['removed', 'renamed', 'added', 'changed'] as const;

export const release: SectionModule<ReleaseReport> = {
  outline(report) {
    const { plugins, notCompared } = report;
    const moved = plugins.filter(hasMoved).sort((a, b) => byCodePoint(a.name, b.name));
    const count = `Compared ${plural(plugins.length, 'plugin')}: ${formatCount(moved.length)} changed or new`;
    return {
      title: 'Release',
      outcome: notCompared === undefined ? report.verdict : 'skipped',
      summary: notCompared === undefined ? countFindings(report) : 'nothing was compared',
      facts: [notCompared === undefined ? count : `Not compared: ${notCompared}`, ...report.notes],
      findings: report.findings,
      rules: report.rules,
      tables: [
        { title: 'Tell your users', subject: 'Plugin', rows: moved.flatMap(cautionRows) },
        { title: 'What changed', subject: 'Plugin', rows: moved.map(pluginRow) },
        skippedTable(report.skipped),
      ],
    };
  },
};

const hasMoved = ({ since, version, lastVersion, changes }: ReleasedPlugin): boolean =>
  since === null || version !== lastVersion || changes.length > 0;

const nounOf = ({ kind }: ReleaseChange): string => wordsOf(kind, ' ');

const cautionRows = ({ name, changes }: ReleasedPlugin): Row[] =>
  changes.flatMap((change) =>
    (change.cautions ?? []).map((text) => ({ name, note: `The ${nounOf(change)} ${change.name} ${text}` })),
  );

function pluginRow({ name, version, since, lastVersion, changes, context }: ReleasedPlugin): Row {
  const growth = context.after - context.before;
  const isBumped = since !== null && version !== lastVersion;
  const [brief, whole] = [listChanges(changes, MOST_NAMED), listChanges(changes, Infinity)];
  return {
    name,
    figures: {
      Version: `${isBumped ? `${lastVersion ?? 'none'} → ` : ''}${version ?? 'none'}`,
      Since: since === null ? '' : shortRef(since),
      'Always-on characters': `${formatCount(context.after)}${growth !== 0 && since !== null ? ` (${growth > 0 ? '+' : '−'}${formatCount(Math.abs(growth))})` : ''}`,
    },
    note: since === null ? 'First release' : brief.join('. ') || 'Only the version',
    details: whole.filter((line) => !brief.includes(line)),
  };
}

/** One line for each way of changing, as `Added skills a, b; 12 files`. */
function listChanges(changes: readonly ReleaseChange[], mostNamed: number): string[] {
  const byVerb = groupBy(
    changes.filter(({ renamedFrom }) => renamedFrom === undefined),
    ({ change, renamedTo }) => (renamedTo === undefined ? change : 'renamed'),
  );
  return VERBS.flatMap((verb) => {
    const lists = [...groupBy(byVerb.get(verb) ?? [], nounOf)].map(([noun, group]) => {
      const names = group.map(({ name, renamedTo }) => (renamedTo === undefined ? name : `${name} → ${renamedTo}`));
      if (names.length > mostNamed) return plural(names.length, noun);
      return `${noun}${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
    });
    return lists.length > 0 ? `${verb.replace(/^./, (first) => first.toUpperCase())} ${lists.join('; ')}` : [];
  });
}
