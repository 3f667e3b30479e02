import type { Finding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { plural } from '../core/text.ts';
import type { Rule } from './rule.ts';
import { findRule } from './rules/index.ts';

const MOST_REPEATS = 3;
const MOST_NAMED = 10;

/** This comes after the scope, comments and known findings, which each go by the single file. */
export const foldRepeats = (findings: readonly Finding[], standsAlone: (finding: Finding) => boolean): Finding[] =>
  foldHabits(foldCopies(findings), (finding) =>
    standsAlone(finding) ? undefined : findRule(finding.rule).foldsRepeats,
  );

/** Lets a finding in a skill stand for the same one in that skill's copies. */
function foldCopies(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ rule, severity, file, line, message }: Finding) =>
    `${rule} ${severity} ${file.split('/').slice(-2).join('/')}:${line} ${message}`;
  const inSkills = findings.filter(({ severity, file }) => severity === 'warning' && file.endsWith('/SKILL.md'));
  const groups = groupBy(inSkills, keyOf);
  return findings.flatMap((finding) => {
    const [first = finding, ...rest] = groups.get(keyOf(finding)) ?? [];
    if (finding.file !== first.file) return [];
    const copies = rest.filter(({ file }) => file !== first.file);
    return copies.length === 0 ? finding : { ...finding, help: `${finding.help}; likewise in ${placesOf(copies, '')}` };
  });
}

/** Lets the first finding stand for a habit that shows in many places. */
function foldHabits(findings: readonly Finding[], wayOf: (finding: Finding) => Rule['foldsRepeats']): Finding[] {
  const keyOf = (finding: Finding) => {
    const { rule, severity, file, message } = finding;
    const way = wayOf(finding);
    const shape = way === true ? message : message.replace(/"[^"]*"|\S*\/\S*|\d[\d,]*/g, '');
    return `${rule} ${severity} ${way === 'alike-in-file' ? file.replace(/(?<=(?:^|\/)skills\/[^/]+\/).*\.md$/, '') : ''} ${shape}`;
  };
  const groups = groupBy(findings.filter(wayOf), keyOf);
  return findings.flatMap((finding) => {
    const group = (wayOf(finding) && groups.get(keyOf(finding))) || [];
    if (group.length <= MOST_REPEATS) return finding;
    if (finding !== group[0]) return [];
    const others = group.slice(1);
    const more = plural(others.length, 'more place');
    if (wayOf(finding) === true)
      return {
        ...finding,
        message: `${finding.message}${finding.message.endsWith(' here') ? '' : ', here'} and in ${more}`,
      };
    // No search for the first one's text would find the others.
    const help = `${finding.help}; see also ${placesOf(others, finding.file)}`;
    return { ...finding, message: `${finding.message}, and likewise in ${more}`, help };
  });
}

function placesOf(others: readonly Finding[], here: string): string {
  const places = new Set(others.map(({ file, line }) => (file === here ? `line ${line}` : `${file}:${line}`)));
  return [...places].slice(0, MOST_NAMED).join(', ') + (places.size > MOST_NAMED ? ', …' : '');
}
