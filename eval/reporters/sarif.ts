import type { Location, Log, Notification, ReportingDescriptor, Result } from 'sarif';
import { hashOf } from '../core/hash.ts';
import { lookUp } from '../core/objects.ts';
import { printable } from '../core/text.ts';
import { stringify } from './json.ts';
import { outline } from './outline.ts';
import { checksOf, remarksOf, sentenceOf, type Check, type Section, type Status } from './section.ts';
import { repositoryPath, type RenderOptions, type Reporter } from './reporter.ts';
import packageJson from '../../package.json' with { type: 'json' };

const LEVELS: Partial<Record<Status, Result.level>> = {
  critical: 'error',
  fail: 'error',
  warning: 'warning',
  info: 'note',
};

/** What failed is a result. What could not be checked is a notification, since code scanning shows any result as a defect. */
export const renderSarif: Reporter = (report, options) => {
  const { sections } = outline(report, 'verbose');
  const rules = new Map<string, ReportingDescriptor>();
  const results: Result[] = [];
  const notifications: Notification[] = [];
  for (const section of sections) {
    for (const check of checksOf(section)) {
      const level = LEVELS[check.status];
      if (level) {
        const ruleId = check.rule ?? `failed-${section.id}`;
        if (!rules.has(ruleId)) rules.set(ruleId, describeRule(ruleId, section));
        results.push({
          ruleId,
          ruleIndex: [...rules.keys()].indexOf(ruleId),
          level,
          message: messageOf([sentenceOf(check), ...(check.details ?? [])]),
          // Code scanning refuses a whole file in which one result has no place.
          locations: locationsOf(check.at ?? { file: '.', line: 1, column: 1 }, options),
          partialFingerprints: { 'skillgate/v1': check.fingerprint ?? hashOf(`${ruleId}\n${check.name}`) },
        });
      } else if (check.status !== 'pass') {
        notifications.push({
          level: check.status === 'error' ? 'error' : 'warning',
          message: messageOf([`${check.status.toUpperCase()} ${check.name}: ${sentenceOf(check)}`]),
          ...(check.at && { locations: locationsOf(check.at, options) }),
        });
      }
    }
  }
  return stringify({
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'skillgate', version: packageJson.version, rules: [...rules.values()] } },
        columnKind: 'utf16CodeUnits',
        invocations: [
          {
            executionSuccessful: notifications.every(({ level }) => level !== 'error'),
            exitCode: report.exitCode,
            toolExecutionNotifications: notifications,
          },
        ],
        results,
        properties: {
          sections: Object.fromEntries(
            sections.map((each) => [each.id, { outcome: each.outcome, summary: each.summary, facts: remarksOf(each) }]),
          ),
        },
      },
    ],
  } satisfies Log);
};

function describeRule(id: string, { rules = {}, title }: Section): ReportingDescriptor {
  const { why, severity } = lookUp(rules, id) ?? { why: `${title} failed.`, severity: 'critical' };
  return {
    id,
    shortDescription: { text: id.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase()) },
    fullDescription: messageOf([why]),
    help: messageOf([why]),
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** Even in plain text, SARIF reads `[text](target)` as a link and a lone brace as a placeholder's (sections 3.11.5 and 3.11.6). */
function messageOf(lines: readonly string[]): { text: string } {
  const text = lines.map(printable).join('\n').replace(/[{}]/g, '$&$&');
  return { text: text.includes('](') ? text.replace(/[[\]\\]/g, '\\$&') : text };
}

function locationsOf(at: NonNullable<Check['at']>, options: RenderOptions): Location[] {
  const { file, line, column, endLine = line, endColumn = column } = at;
  // With no end, a region runs to the end of its line. An empty one would mark nothing.
  const end = (endLine > line || endColumn > column) && { endLine, endColumn };
  const uri = repositoryPath(file, options)
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  return [
    { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column, ...end } } },
  ];
}
