import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { lookUp } from '../../core/objects.ts';
import { quote } from '../../core/text.ts';
import { SKILL_FILE } from '../../loader/documents.ts';
import type { Data } from '../../source/data.ts';
import { FileTree } from '../../source/file-tree.ts';
import { nameOf, normalizePath } from '../../source/paths.ts';
import { isInnerPath } from '../case-folder.ts';
import type { Case, CaseInput, Suite, SuiteHead, TestedSkill } from '../case.ts';
import { firesCheck } from '../checks/agent.ts';
import { isSentence, statementsCheck } from '../checks/judged.ts';
import { mapOrRefuse, refuse } from '../refusal.ts';
import type { SuiteContext } from './document.ts';

// Trigger sets, and skill-creator's evals.json. No schema binds their authors, so each key has several spellings.

const LISTS = ['evals', 'queries', 'cases', 'test_cases', 'tests', 'evaluations', 'scenarios'];
const PROMPTS = ['prompt', 'query', 'q', 'user_prompt', 'input'];
const STATEMENTS = ['expectations', 'assertions', 'expected_behavior', 'expected_behaviors'];
const STATEMENT_TEXTS = ['text', 'assertion', 'description', 'check'];
const REFERENCES = ['expected_output', 'expected'];
const KEYS_READ = [
  ...PROMPTS,
  ...STATEMENTS,
  ...REFERENCES,
  'id',
  'should_trigger',
  'expect',
  'files',
  'tags',
  'split',
];
/** These only describe a case. Any other key may be a check or a step, which another runner would heed. */
const LABELS = ['name', 'eval_name', 'title', 'description', 'category', 'note', 'notes', 'comment', 'reason', 'why'];
const SAYS_FIRE = { true: true, false: false, trigger: true, 'no-trigger': false, no_trigger: false };

/** A skill that the agent has not reached for by then did not fire. Each further turn is paid for. */
const TRIGGER_TURNS = 10;
/** As in skill-creator: a query fires when at least this share of its runs do. */
const TRIGGER_THRESHOLD = 0.5;

const firstOf = (data: Data, keys: readonly string[]): Data | undefined =>
  keys.map((key) => data.get(key)).find(({ string }) => string?.trim());

/** Undefined for JSON that is in neither format. */
export function readSkillEvals(data: Data, context: SuiteContext): Suite | undefined {
  const lists = [data, ...LISTS.map((key) => data.get(key))].map((list) => list.items());
  const { path } = data.file;
  const isUnwritten =
    /(^|\/)evals\.json$/.test(path) && LISTS.some((key) => isDeepStrictEqual(data.get(key).value, []));
  const items = lists.find((list) => list.some((item) => firstOf(item, PROMPTS))) ?? (isUnwritten ? [] : undefined);
  if (!items) return undefined;
  const skill = findSkill(firstOf(data, ['skill_name', 'skill'])?.string, context);
  const stem = (name: string) => name.replace(/\.json$/i, '');
  const name = context.claim(skill ? `${skill.name}/${stem(nameOf(path))}` : stem(path), stem(path));
  const suite = { name, file: path, format: 'skill-evals' } as const;

  const unread = items
    .flatMap((item) => item.members())
    .filter(({ key }) => !KEYS_READ.includes(key) && !LABELS.includes(key));
  const unreadKeys = [...new Set(unread.map(({ key }) => quote(key)))];
  if (unreadKeys.length > 0) context.warn(`${path}: skillgate does not read ${unreadKeys.join(', ')}`);

  const ids = items.map((item, i) => String(item.get('id').value ?? i + 1));
  const areUnique = new Set(ids).size === ids.length;
  const file = { ...context, suite, skill, defaults: readDefaults(data) };
  const cases = mapOrRefuse(items.entries(), ([i, item]) =>
    readCase(item, `${name}/${areUnique ? ids[i] : i + 1}`, file),
  );
  return { ...suite, cases, skill };
}

/** The skill whose folder holds the file. A file that lies elsewhere names its skill, or the root has only one. */
function findSkill(named: string | undefined, context: SuiteContext): TestedSkill | undefined {
  for (const folder of [context.folder, dirname(context.folder), dirname(dirname(context.folder))])
    if (existsSync(join(folder, SKILL_FILE)))
      return { name: named ?? basename(folder), folder: realpathSync.native(folder) };
  const skills = context.skills();
  const name = named ?? basename(context.folder);
  const fitting = skills.filter(({ names }) => names.includes(name.replace(/^.*:/, '')));
  const [only, other] = fitting.length === 0 ? skills : fitting;
  if (only && !other && named !== undefined && fitting.length === 0)
    context.warn(`no skill is named ${quote(named)}, so its evals test the only skill, ${quote(only.names[0])}`);
  if (only && !other) return { name: named ?? only.names[0] ?? name, folder: only.folder };
  return named === undefined ? undefined : { name };
}

function readDefaults(data: Data): { repeat?: number; threshold: number } {
  const read = (key: string, demand: string, fits: (value: number) => boolean) => {
    const { value } = data.get(key);
    if (value === undefined || (typeof value === 'number' && fits(value))) return value;
    throw refuse(data.get(key), `must be ${demand}, but is ${quote(value)}`);
  };
  return {
    repeat: read('runs_per_query', 'a whole number from 1 to 1000', (n) => Number.isInteger(n) && n >= 1 && n <= 1000),
    threshold: read('trigger_threshold', 'above 0 and at most 1', (n) => n > 0 && n <= 1) ?? TRIGGER_THRESHOLD,
  };
}

type EvalFile = SuiteContext & {
  readonly suite: SuiteHead;
  readonly skill?: TestedSkill;
  readonly defaults: ReturnType<typeof readDefaults>;
};

function readCase(item: Data, id: string, file: EvalFile): Case {
  const { suite, skill, defaults } = file;
  const asked = firstOf(item, PROMPTS)?.string ?? '';
  const should = readShouldTrigger(item);
  const reference = firstOf(item, REFERENCES)?.string;
  const statements = STATEMENTS.flatMap((key) => item.get(key).oneOrMany()).flatMap(statementOf);
  const isJudged = statements.length > 0 || reference !== undefined;
  const checks = [
    ...(should === undefined ? [] : [firesCheck(should, asked)]),
    ...(isJudged ? [statementsCheck(statements, reference)] : []),
  ];
  const { missing, named, ...files } = readFiles(item.get('files'), file);
  const problem = [
    asked === '' && 'it has no prompt',
    checks.length === 0 && 'it expects nothing',
    should !== undefined &&
      !skill &&
      'no skill is named; add "skill_name", or keep the file in the folder of its skill',
    missing !== undefined && `its input file ${quote(missing)} is not in the skill's folder`,
  ].find((each) => each !== false);
  if (problem) file.warn(`${suite.file}:${item.at.line}: ${quote(id)} cannot run: ${problem}`);

  const unmentioned = named.filter((path) => !asked.includes(path));
  const prompt = unmentioned.length > 0 ? `${asked}\n\nInput files: ${unmentioned.join(', ')}` : asked;
  const trigger = should !== undefined &&
    !isJudged && {
      shouldTrigger: should,
      // A query that fires in exactly the threshold's share of runs has fired.
      defaults: {
        repeat: defaults.repeat,
        maxTurns: TRIGGER_TURNS,
        minCaseRate: should ? defaults.threshold : 1 - defaults.threshold + 1e-6,
      },
    };
  const tags = ['tags', 'split'].flatMap((key) => item.get(key).oneOrMany()).flatMap(({ string }) => string ?? []);
  const input = { prompt, skill, problem, written: { id }, ...files, ...trigger };
  return { id, suite, line: item.at.line, tags, severity: 'critical', checks, input };
}

function readShouldTrigger(item: Data): boolean | undefined {
  const given = item.get('should_trigger');
  const should = lookUp(
    SAYS_FIRE,
    String(given.value ?? item.get('expect').value)
      .trim()
      .toLowerCase(),
  );
  if (should === undefined && (given.value ?? undefined) !== undefined)
    throw refuse(given, `must be true or false, but is ${quote(given.value)}`);
  return should;
}

/** A statement in another tool's terms, such as {type: "contains", value: "x"}, goes to the judge as it is. */
function statementOf(data: Data): string[] {
  const text = data.string ?? firstOf(data, STATEMENT_TEXTS)?.string;
  const isProse = data.string !== undefined || isSentence(text ?? '');
  const statement = (isProse ? (text ?? '') : JSON.stringify(data.value)).replace(/\s+/g, ' ').trim();
  return statement === '' ? [] : [statement];
}

/** Paths start at the skill's folder, or else beside `evals/`, beside the file or at the root. Nothing outside those is ever copied. */
function readFiles(list: Data, { skill, folder, root }: EvalFile) {
  const files: Record<string, string> = {};
  const copies: Record<string, string> = {};
  const named: string[] = [];
  let missing: string | undefined;
  const bases = [skill?.folder, basename(folder) === 'evals' ? dirname(folder) : undefined, folder, root];
  const trees = bases.flatMap((base) => (base === undefined || !list.exists ? [] : new FileTree(base)));
  for (const entry of list.oneOrMany()) {
    const written = entry.string ?? firstOf(entry, ['path', 'name'])?.string ?? JSON.stringify(entry.value);
    const path = normalizePath(written);
    const content = entry.get('content').string;
    const tree = trees.find((each) => 'real' in each.find(path));
    if (!isInnerPath(written) || (content === undefined && !tree)) missing ??= written;
    else if (content !== undefined) files[path] = content;
    else if (tree)
      for (const each of tree.isFolder(path) ? tree.walk(path) : [path])
        if (tree.isFile(each)) copies[each] = tree.absolute(each);
    named.push(path);
  }
  return { missing, named, ...(named.length > 0 && ({ files, copies } satisfies Partial<CaseInput>)) };
}
