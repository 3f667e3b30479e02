import validate from 'virtual:validators/cases-yaml';
import type { Severity } from '../../core/lint-report.ts';
import { nameOf } from '../../source/paths.ts';
import type { SourceFile } from '../../source/source-file.ts';
import { parseYaml } from '../../source/yaml.ts';
import type { Suite } from '../case.ts';
import { judged } from '../checks/judged.ts';
import { DOCUMENT_CHECKS } from '../checks/registry.ts';
import { mapOrRefuse, requireParsed, requireSchema, unknownFormat } from '../refusal.ts';
import { openDocument, type SuiteContext } from './document.ts';

interface Written {
  readonly id: string;
  readonly tags?: readonly string[];
  readonly kind?: string;
  readonly target: string;
  readonly severity?: string;
}

/** Our three, and the words that other tools have for them. */
export const SEVERITIES: Readonly<Record<string, Severity>> = {
  critical: 'critical',
  error: 'critical',
  blocker: 'critical',
  major: 'critical',
  high: 'critical',
  warning: 'warning',
  warn: 'warning',
  medium: 'warning',
  minor: 'warning',
  info: 'info',
  low: 'info',
};

/** Checks on one document. Each is a case, whose id is `<module>/<id>`. */
export function readYamlSuite(file: SourceFile, context: SuiteContext): Suite {
  const data = requireParsed(parseYaml(file), 'YAML');
  if (data.members().length > 0 && !data.get('module').exists && !data.get('checks').exists)
    throw unknownFormat(file, 'it has neither "module" nor "checks"');
  requireSchema(validate, data);
  const module = data.get('module').string ?? '';
  const name = nameOf(file.path).replace(/(\.eval)?\.ya?ml$/i, '');
  const suite = { name: `${module}/${name}`, file: file.path, format: 'yaml', module } as const;
  const checks = mapOrRefuse(data.get('checks').items(), (item) => {
    const written = item.value as Written;
    const kind = DOCUMENT_CHECKS[written.kind ?? ''] ?? judged;
    return { ...written, line: item.at.line, check: kind.compile(item, context) };
  });
  const { path: document, select } = openDocument(suite, name, context);
  const cases = checks.map(({ id, tags = [], severity = 'critical', target, line, check }) => ({
    id: `${module}/${id}`,
    suite,
    line,
    tags,
    severity: SEVERITIES[severity.toLowerCase()] ?? 'critical',
    checks: [check],
    selection: select(target),
  }));
  return { ...suite, cases, document };
}
