import type { Report } from '../../core/report.ts';
import { EXIT } from '../../core/verdict.ts';
import { outline } from '../outline.ts';
import type { Section, Style } from '../section.ts';
import { paintOutcome } from './style.ts';

/** The verdict of the whole run, and the parts that it comes from. */
export function verdictLine(report: Report, style: Style): string {
  const { outcome, sections } = outline(report, 'quiet');
  const say = (wanted: Section['outcome'], words: (parts: string) => string) => {
    const own = sections.filter((each) => each.outcome === wanted && each.id !== 'errors');
    const names = own.map(({ title }) => title.replace(/:.*/, ''));
    return names.length > 0 ? words(names.join(', ')) : [];
  };
  const hasPassed = report.exitCode === EXIT.pass;
  const clauses = [
    hasPassed ? (outcome === 'dry-run' ? 'Dry run, with a valid plan' : 'Passed') : [],
    outcome === 'incomplete' ? 'No verdict' : [],
    say('fail', (parts) => `Failed in ${parts}`),
    say('incomplete', (parts) => `something went unchecked in ${parts}`),
    report.errors ? 'a part did not run' : [],
    say('warn', (parts) => (outcome === 'warn' && !hasPassed ? `Only warnings, in ${parts}` : `warnings in ${parts}`)),
    say('skipped', (parts) => `${parts} checked nothing`),
  ];
  return paintOutcome(outcome, `Result: ${clauses.flat().join('; ')} (exit ${report.exitCode})`, style);
}
