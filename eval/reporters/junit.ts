import { escapeMarkup } from './markup.ts';
import { outline, type NamedSection } from './outline.ts';
import { checksOf, remarksOf, sentenceOf, type Check, type Section } from './section.ts';
import { repositoryPath, type RenderOptions, type Reporter } from './reporter.ts';

type Result = 'failure' | 'error' | 'skipped' | 'system-out';

/** A suite for each section and a test case for each check. A finding is a failure when it affects the exit code. */
export const renderJunit: Reporter = (report, options) => {
  const warningsFail = options.failOn !== 'critical';
  const resultOf = ({ status }: Check): Result => {
    if (status === 'error' || status === 'skipped') return status;
    return status === 'critical' || status === 'fail' || (status === 'warning' && warningsFail)
      ? 'failure'
      : 'system-out';
  };
  const countsOf = (checks: readonly Check[]) => {
    const count = (result: Result) => checks.filter((check) => resultOf(check) === result).length;
    return { tests: checks.length, failures: count('failure'), errors: count('error'), skipped: count('skipped') };
  };
  const suites = outline(report, options.detail === 'verbose' ? 'verbose' : 'normal').sections.map((section) => ({
    section,
    checks: casesOf(section),
  }));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'skillgate', ...countsOf(suites.flatMap(({ checks }) => checks)) })}>`,
    ...suites.flatMap(({ section, checks }) => [
      `  <testsuite${attributes({ name: section.title, ...countsOf(checks) })}>`,
      ...checks.map((check) => testCase(check, resultOf(check), section, options)),
      `    <system-out>${lines([section.summary, ...remarksOf(section)])}</system-out>`,
      '  </testsuite>',
    ]),
    '</testsuites>',
    '',
  ].join('\n');
};

/** Some CI systems fail a report with no test in it, and merge cases that share a name. */
function casesOf(section: Section): Check[] {
  const checks = checksOf(section);
  if (checks.length === 0)
    return [{ name: section.title, status: section.outcome === 'pass' ? 'pass' : 'skipped', note: section.summary }];
  const seen = new Map<string, number>();
  return checks.map((check) => {
    const key = `${check.rule} ${check.name}`;
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count > 1 ? { ...check, name: `${check.name} (${count})` } : check;
  });
}

function testCase(check: Check, result: Result, { id }: NamedSection, options: RenderOptions): string {
  const { name, rule, at, status, details = [] } = check;
  const message = sentenceOf(check);
  const place = at && { file: repositoryPath(at.file, options), line: at.line };
  const own = { failure: { message, type: status }, error: { message }, skipped: { message }, 'system-out': {} }[
    result
  ];
  return [
    `    <testcase${attributes({ classname: ['skillgate', id, rule].filter(Boolean).join('.'), name, ...place })}>`,
    `      <${result}${attributes(own)}>${lines([`${status.toUpperCase()} ${name}: ${message}`, ...details])}</${result}>`,
    '    </testcase>',
  ].join('\n');
}

const attributes = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value))}"`)
    .join('');

const lines = (texts: readonly string[]): string => texts.map(escapeMarkup).join('\n');
