import { groupBy } from '../core/lists.ts';
import { plural, printable } from '../core/text.ts';
import { formatLocation } from '../source/location.ts';
import { outline } from './outline.ts';
import { checksOf, OUTCOMES, sentenceOf, worstFirst, type Check, type Section, type Status } from './section.ts';
import { repositoryPath, type RenderOptions, type Reporter } from './reporter.ts';

const COMMANDS: Partial<Record<Status, string>> = {
  critical: 'error',
  fail: 'error',
  error: 'error',
  warning: 'warning',
  info: 'notice',
};

/** Workflow commands. Text from outside appears only inside one, where the runner reads no other. */
export const renderGithub: Reporter = (report, options) => {
  const { sections, headline } = outline(report, options.detail);
  return [
    ...sections.flatMap((section) => [
      // GitHub shows only the first ten annotations of each level.
      ...worstFirst(checksOf(section)).flatMap((check) => annotate(check, section, options)),
      ...annotateSkipped(section),
      `${section.title}: ${OUTCOMES[section.outcome]} (${section.summary})`,
    ]),
    `skillgate: ${headline}`,
    '',
  ].join('\n');
};

function annotate(check: Check, section: Section, options: RenderOptions): string[] {
  const name = COMMANDS[check.status];
  if (!name) return [];
  const { at, rule, status, details = [] } = check;
  const place = at && { file: repositoryPath(at.file, options), ...rangeOf(at) };
  const title = status === 'error' ? `${section.title} (no verdict)` : (rule ?? section.title);
  const subject = at && check.name === formatLocation(at) ? '' : `${check.name}: `;
  return [command(name, { ...place, title }, [subject + sentenceOf(check), ...details])];
}

/** GitHub takes columns only for a range on one line. */
function rangeOf({ line, column, endLine = line, endColumn = column }: NonNullable<Check['at']>): object {
  if (endLine > line) return { line, endLine };
  return { line, col: column, ...(endColumn > column && { endColumn }) };
}

/** One annotation for each reason, so that a dry run does not use them all up. */
function annotateSkipped(section: Section): string[] {
  const skipped = checksOf(section).filter(({ status }) => status === 'skipped');
  return [...groupBy(skipped, ({ note }) => note)].map(([reason, checks]) =>
    command(section.outcome === 'dry-run' ? 'notice' : 'warning', { title: section.title }, [
      `${plural(checks.length, 'check')} skipped${reason ? `: ${reason}` : ''}`,
      ...checks.map(({ name }) => name),
    ]),
  );
}

function command(name: string, properties: object, lines: readonly string[]): string {
  const listed = Object.entries(properties).map(([key, value]) => `${key}=${encode(String(value), /[%:,]/g)}`);
  return `::${name} ${listed.join(',')}::${lines.map((line) => encode(line, /%/g)).join('%0A')}`;
}

const encode = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
