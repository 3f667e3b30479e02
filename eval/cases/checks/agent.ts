import { isDeepStrictEqual } from 'node:util';
import { TOOL_ALIASES, TOOLS } from '../../core/host/tools.ts';
import { isRecord, lookUp } from '../../core/objects.ts';
import { nearNames } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { CaseError, type Check, type SessionSkills, type Subject } from '../case.ts';
import { refuse } from '../refusal.ts';
import { TEXT_SCHEMA, TEXTS_SCHEMA, type CheckContext, type Expectation } from './check.ts';
import { compilePattern } from './regex.ts';

const listOf = (names: readonly string[]): string => [...new Set(names)].map(quote).join(', ') || 'none';

function skillsIn({ output }: Subject): SessionSkills {
  if (!output?.skills) throw new CaseError('the target does not report skills');
  return output.skills;
}

const skillExpectation = (description: string, wanted: boolean): Expectation => ({
  schema: { description: `${description} A plugin's prefix is optional.`, ...TEXTS_SCHEMA },
  compile: (data) => data.oneOrMany().map(({ string = '' }) => skillCheck(data.key, string, wanted)),
});

export const skillUsed = skillExpectation('A skill, or skills, that the agent must use.', true);
export const skillNotUsed = skillExpectation('A skill, or skills, that the agent must not use.', false);

const skillCheck = (key: string, name: string, wanted: boolean): Check => ({
  needs: 'tools',
  test(subject) {
    const { loaded, used, meantBy } = skillsIn(subject);
    const meant = meantBy(name);
    if (meant.length === 0) {
      const [near] = nearNames(name, [...loaded, ...loaded.map((each) => each.replace(/^.*:/, ''))]);
      const problem = `${key}: no skill named ${quote(name)} was loaded`;
      if (near !== undefined) throw new CaseError(`${problem}; did you mean ${quote(near)}?`);
      if (wanted) return problem;
      subject.warn(`${problem}, so that check cannot fail`);
    }
    if (meant.some((each) => used.includes(each)) === wanted) return undefined;
    return `${key}: ${quote(name)} ${wanted ? `was not used; the skills used were ${listOf(used)}` : 'was used'}`;
  },
});

/** The check of one query in a trigger set. */
export const firesCheck = (should: boolean, query: string): Check => ({
  needs: 'tools',
  test(subject) {
    const { tested = '', used } = skillsIn(subject);
    if (used.includes(tested) === should) return undefined;
    if (!should) return `${quote(tested)} took ${subject.show(query)}, and should not have`;
    return `${quote(tested)} did not fire on ${subject.show(query)}${used.length > 0 ? `; ${listOf(used)} took it` : ''}`;
  },
});

const CALL_SCHEMA = {
  ...TEXT_SCHEMA,
  type: ['string', 'object'],
  required: ['name'],
  properties: {
    name: TEXT_SCHEMA,
    input: {
      description: "Fields of the call's input. A text must be part of its field, and any other value equal to it.",
      type: 'object',
    },
    regex: { description: "Must match one of the texts in the call's input.", type: 'string', minLength: 1 },
  },
  additionalProperties: false,
};

const toolExpectation = (description: string, wanted: boolean): Expectation => ({
  schema: {
    description: `${description} Give a name or {name, input, regex}, or a list of these.`,
    ...CALL_SCHEMA,
    type: ['string', 'object', 'array'],
    items: CALL_SCHEMA,
  },
  compile: (data, context) => data.oneOrMany().map((call) => toolCheck(data.key, call, wanted, context)),
});

export const toolUsed = toolExpectation('A tool that the agent must call.', true);
export const toolNotUsed = toolExpectation('A tool that the agent must not call.', false);

const canonical = (name: string): string => lookUp(TOOL_ALIASES, name) ?? name;

function toolCheck(key: string, data: Data, wanted: boolean, context: CheckContext): Check {
  const name = readToolName(data.string === undefined ? data.get('name') : data);
  const fields = data.get('input').value ?? {};
  const pattern = data.get('regex').exists ? compilePattern(data.get('regex'), '', context) : undefined;
  return {
    needs: 'tools',
    async test({ output, signal, show }) {
      const calls = output?.toolCalls ?? [];
      const named = calls.filter((call) => canonical(call.name) === name);
      for (const { input } of named.filter((call) => holds(call.input, fields))) {
        const tries = pattern && (await Promise.all(textsIn(input).map((text) => pattern.matches(text, signal))));
        if (!tries || tries.includes(true))
          return wanted ? undefined : `${key}: ${name} was called with ${show(input)}`;
      }
      if (!wanted) return undefined;
      return named.length > 0
        ? `${key}: no call of ${name} fits ${show(data.value)}; the first had ${show(named[0]?.input)}`
        : `${key}: ${name} was not called; the tools called were ${listOf(calls.map((call) => call.name))}`;
    },
  };
}

/** A name that no call can have would let `toolNotUsed` pass for ever. */
function readToolName(data: Data): string {
  const name = canonical(data.string ?? '');
  if (!/^[\w.-]+$/.test(name))
    throw refuse(data, 'must be one tool; match its input as in {"name": "Bash", "input": {"command": "git"}}');
  const [near] = TOOLS.includes(name) ? [] : nearNames(name, TOOLS);
  if (near !== undefined) throw refuse(data, `names the unknown tool ${quote(name)}; did you mean ${quote(near)}?`);
  return name;
}

function holds(actual: unknown, wanted: unknown): boolean {
  if (typeof wanted === 'string') return typeof actual === 'string' && actual.includes(wanted);
  if (!isRecord(wanted)) return isDeepStrictEqual(actual, wanted);
  return Object.entries(wanted).every(([key, value]) => isRecord(actual) && holds(lookUp(actual, key), value));
}

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : typeof value === 'object' ? Object.values(value ?? {}).flatMap(textsIn) : [];
