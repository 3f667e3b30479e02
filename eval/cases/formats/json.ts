import validate from 'virtual:validators/cases-json';
import type { Data } from '../../source/data.ts';
import { parseJson } from '../../source/json.ts';
import { nameOf } from '../../source/paths.ts';
import type { SourceFile } from '../../source/source-file.ts';
import type { Case, Suite, SuiteHead } from '../case.ts';
import { fieldCheck } from '../checks/equals.ts';
import { mapOrRefuse, refuse, requireParsed, requireSchema, unknownFormat } from '../refusal.ts';
import type { SuiteContext } from './document.ts';
import { readCase } from './jsonl.ts';
import { COMMON_KEYS, ownFieldsOf } from './own-fields.ts';
import { isPluginCase } from './plugin-case.ts';
import { readSkillEvals } from './skill-evals.ts';

const KEYS = [...COMMON_KEYS, 'user_input', 'planner_proposal'];

interface Written {
  readonly id: string;
  readonly tags?: readonly string[];
  readonly user_input: string;
  readonly planner_proposal?: unknown;
}

/** A list of cases, each about the fields of a JSON output or for the installed plugin; or else a skill's evals, in another tool's format. */
export function readJsonCases(file: SourceFile, context: SuiteContext): Suite {
  const data = requireParsed(parseJson(file), 'JSON');
  if (!data.items().some((item) => item.get('user_input').exists || isForPlugin(item))) {
    const evals = readSkillEvals(data, context);
    if (evals) return evals;
    if (!Array.isArray(data.value))
      throw unknownFormat(file, 'the top level must be a list, or hold "evals" or "queries"');
    if (data.value.length > 0) throw unknownFormat(file, 'no item has "user_input", "prompt" or "query"');
  }
  requireSchema(validate, data);
  const suite = { name: nameOf(file.path).replace(/\.json$/i, ''), file: file.path, format: 'json' } as const;
  return {
    ...suite,
    cases: mapOrRefuse(data.items(), (item) =>
      isForPlugin(item) ? readCase(item, suite, item.at.line, context) : readFieldsCase(item, suite),
    ),
  };
}

const isForPlugin = (item: Data): boolean =>
  ['user_input', 'prompt', 'query'].every((key) => !item.get(key).exists) && isPluginCase(item);

const isExpectation = ({ key }: Data): boolean => /^expected_./s.test(key);

function readFieldsCase(data: Data, suite: SuiteHead): Case {
  const { id, tags = [], user_input: prompt, planner_proposal: proposal = null } = data.value as Written;
  const members = data.members();
  const expectations = members.filter(isExpectation);
  const own = ownFieldsOf(data, [...KEYS, ...expectations.map(({ key }) => key)]);
  const checks = expectations.map(({ key, value }) => fieldCheck(key, value));
  if (checks.length === 0) throw refuse(data, 'asserts nothing: it has no "expected_" key');
  const written = Object.fromEntries(members.flatMap((each) => (isExpectation(each) ? [] : [[each.key, each.value]])));
  const recorded = proposal === null ? undefined : typeof proposal === 'string' ? proposal : JSON.stringify(proposal);
  return {
    id,
    suite,
    line: data.at.line,
    tags,
    severity: 'critical',
    checks,
    input: { prompt, recorded, written, own },
  };
}
