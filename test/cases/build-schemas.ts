// Builds the published case schemas from the registry of checks. schemas.test.ts fails when a file is stale.
import { TEXT_SCHEMA } from '../../eval/cases/checks/check.ts';
import { judged } from '../../eval/cases/checks/judged.ts';
import { DOCUMENT_CHECKS, EXPECTATIONS } from '../../eval/cases/checks/registry.ts';
import { OUTLINE_SCHEMA } from '../../eval/cases/checks/tools-offered.ts';
import { OTHER_NAMES } from '../../eval/cases/formats/case-options.ts';
import { SEVERITIES } from '../../eval/cases/formats/yaml.ts';
import { HOOK_EVENTS } from '../../eval/core/host/events.ts';

const $schema = 'http://json-schema.org/draft-07/schema#';
const open = (properties, required = []) => ({ type: 'object', required, properties });
const closed = (properties, required) => ({ ...open(properties, required), additionalProperties: false });
const count = (description) => ({ description, type: 'integer', minimum: 1 });
const mapValues = (table, map) => Object.fromEntries(Object.entries(table).map(([key, value]) => [key, map(value)]));

const labels = { name: { type: ['string', 'null'] }, description: { type: ['string', 'null'] } };

const common = {
  id: { description: 'Unique among all the cases of a run.', ...TEXT_SCHEMA },
  ...labels,
  tags: { type: 'array', items: TEXT_SCHEMA },
};

const ownOptions = {
  maxOutputTokens: count("In place of the run's limit."),
  maxTurns: count("In place of the run's limit."),
  timeoutSeconds: { description: "In place of the run's limit.", type: 'number', exclusiveMinimum: 0, maximum: 86400 },
  repeat: { ...count("How many times it runs, in place of the run's setting."), maximum: 1000 },
  minCaseRate: { description: 'The share of its runs that it must pass.', type: 'number', minimum: 0, maximum: 1 },
  files: {
    description: "Starting files: path in the case's folder to text.",
    type: 'object',
    additionalProperties: { type: 'string' },
  },
  allowedTools: {
    description: "The agent's permission rules, such as Bash(git *).",
    type: 'array',
    items: TEXT_SCHEMA,
  },
};

const options = {
  ...ownOptions,
  ...mapValues(OTHER_NAMES, ({ name, schema }) => ({
    ...ownOptions[name],
    description: `The same as ${name}.`,
    ...schema,
  })),
};

const has = (key, schema = true) => open({ [key]: schema }, [key]);
// oxlint-disable-next-line unicorn/no-thenable
const either = (condition, then, otherwise) => ({ if: condition, then, else: otherwise });

const definitions = { expect: closed(mapValues(EXPECTATIONS, ({ schema }) => schema)), outline: OUTLINE_SCHEMA };
const expect = { $ref: '#/definitions/expect' };

const action = {
  event: { description: "A hook event to give to the plugin's hooks, beside its fields.", type: 'string' },
  run: { description: 'A line as a skill would give it to the Bash tool.', ...TEXT_SCHEMA },
  server: { description: 'A server of the plugin. With no tool, it is asked for its tools.', ...TEXT_SCHEMA },
  tool: { description: "The server's own name for the tool to call.", ...TEXT_SCHEMA },
  arguments: { description: "The tool's arguments.", type: 'object' },
};

/** Any other case may have fields of its own by the names of these. */
const isForPlugin = {
  anyOf: [
    has('input', has('event', { enum: Object.keys(HOOK_EVENTS) })),
    {
      not: has('input', has('prompt')),
      anyOf: [has('steps'), ...['run', 'server', 'tool'].map((key) => has('input', has(key)))],
    },
  ],
};

const pluginCase = {
  ...open(
    {
      ...common,
      plugin: { description: 'Which plugin, when there are several.', ...TEXT_SCHEMA },
      skill: { description: 'The skill whose lines it runs, and whose own hooks are live too.', ...TEXT_SCHEMA },
      userConfig: { description: "The user's values for the plugin's options.", type: 'object' },
      env: {
        description: 'Variables that the user has set.',
        type: 'object',
        additionalProperties: { type: 'string' },
      },
      variations: {
        description: 'True fails a deny case whose command gets through when it is chained. False does not try that.',
        type: 'boolean',
      },
      ...options,
      input: open({ ...action, ...options }),
      expect,
      steps: {
        description: 'In place of input and expect. Steps share their state. One with no expect must only succeed.',
        type: 'array',
        minItems: 1,
        items: open({ ...labels, input: open(action), expect }, ['input']),
      },
    },
    ['id'],
  ),
  ...either(has('steps'), true, { required: ['input', 'expect'] }),
};

const promptCase = open(
  {
    ...common,
    input: open(
      {
        prompt: { type: 'string' },
        ...options,
        turns: {
          ...count('How many turns the exchange has, or the turns before the prompt.'),
          type: ['integer', 'array'],
        },
      },
      ['prompt'],
    ),
    ...options,
    expect,
  },
  ['id', 'input', 'expect'],
);

const jsonl = {
  $schema,
  title: 'skillgate golden case: one line of a .jsonl file',
  ...either(isForPlugin, pluginCase, promptCase),
  definitions,
};

const fieldsCase = {
  ...open(
    {
      ...common,
      user_input: { type: 'string' },
      planner_proposal: { description: 'A recorded model reply. With no target but echo, it is the output.' },
    },
    ['id', 'user_input'],
  ),
  patternProperties: {
    '^expected_.': { description: 'expected_x must equal the field x of the output.' },
    '^expected_.+_contains$': { description: 'Must be part of the field.', type: 'string', minLength: 1 },
  },
};

const json = {
  $schema,
  title: 'skillgate golden cases: a .json file',
  type: 'array',
  items: either({ not: has('user_input'), ...isForPlugin }, pluginCase, fieldsCase),
  definitions,
};

const spellings = (word) => [`[${word[0].toUpperCase()}${word[0]}]${word.slice(1)}`, word.toUpperCase()];

const anyCheck = {
  ...common,
  id: { description: 'Unique in its module.', ...TEXT_SCHEMA },
  judge: { enum: ['deterministic', 'llm'] },
  severity: {
    description: 'Only critical checks count in the pass rate.',
    type: 'string',
    pattern: `^(${Object.keys(SEVERITIES).flatMap(spellings).join('|')})$`,
    patternErrorMessage: 'must be "critical", "warning" or "info"',
    examples: [...new Set(Object.values(SEVERITIES))],
    default: 'critical',
  },
  target: {
    description: 'An RFC 6901 pointer into the document. "" and "/" both mean the root.',
    type: 'string',
    pattern: '^(/([^~]|~[01])*)?$',
    patternErrorMessage: 'must be a JSON pointer, such as "/description"',
  },
};

const when = (values, schema) => ({
  if: { type: 'object', required: Object.keys(values), properties: mapValues(values, (value) => ({ const: value })) },
  // oxlint-disable-next-line unicorn/no-thenable
  then: schema,
});
const only = ({ properties, required }, more = {}) =>
  closed({ ...mapValues({ ...anyCheck, ...more }, () => true), ...properties }, required);

const yaml = {
  $schema,
  title: 'skillgate checks on a document: __tests__/<name>.eval.yaml',
  ...closed(
    {
      module: { description: 'The first part of each id, as in <module>/<id>.', ...TEXT_SCHEMA },
      ...labels,
      checks: {
        type: 'array',
        minItems: 1,
        items: {
          type: 'object',
          required: ['id', 'judge', 'target'],
          properties: anyCheck,
          allOf: [
            when({ judge: 'llm' }, only(judged.schema)),
            when(
              { judge: 'deterministic' },
              { required: ['kind'], properties: { kind: { enum: Object.keys(DOCUMENT_CHECKS) } } },
            ),
            ...Object.entries(DOCUMENT_CHECKS).map(([kind, { schema }]) =>
              when({ judge: 'deterministic', kind }, only(schema, { kind: true })),
            ),
          ],
        },
      },
    },
    ['module', 'checks'],
  ),
};

export const SCHEMAS = { jsonl, json, yaml };
