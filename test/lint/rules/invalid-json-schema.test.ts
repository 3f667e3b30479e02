import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a misspelt type',
    { 'a.schema.json': { properties: { id: { type: 'strnig' } } } },
    [
      'a.schema.json:4:15 critical invalid-json-schema: properties.id.type must be "array", "boolean", "integer", "null", "number", "object" or "string", but is "strnig"',
    ],
  ],
  [
    'a fault deep in a 2020 schema',
    { 'a.schema.json': { $schema: 'https://json-schema.org/draft/2020-12/schema', items: { minLength: '1' } } },
    ['a.schema.json:4:18 critical invalid-json-schema: items.minLength must be a whole number, but is "1"'],
  ],
  [
    'a fault in a 2019 schema',
    { 'a.schema.json': { $schema: 'https://json-schema.org/draft/2019-09/schema', $defs: { a: { required: true } } } },
    ['a.schema.json:5:19 critical invalid-json-schema: $defs.a.required must be a list, but is true'],
  ],
  [
    'a dead reference and a bad pattern',
    { 'a.schema.json': { allOf: [{ $ref: '#/$defs/id' }, { pattern: '[' }] } },
    [
      'a.schema.json:4:15 critical invalid-json-schema: $ref "#/$defs/id" points at nothing',
      'a.schema.json:7:18 critical invalid-json-schema: pattern "[" is not a regular expression',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf({ ...files, [SKILL]: described('', 'Check it with a.schema.json.') })).toEqual(findings);
});

test.each([
  [
    'keywords as property names and examples',
    {
      'a.schema.json': {
        properties: { pattern: { $ref: '#/$defs/id' } },
        $defs: { id: true },
        examples: [{ pattern: '[' }],
      },
    },
  ],
  [
    'draft 4',
    { 'a.schema.json': { $schema: 'http://json-schema.org/draft-04/schema#', minimum: 0, exclusiveMinimum: true } },
  ],
  [
    'references that we do not follow',
    { 'a.schema.json': { allOf: [{ $ref: 'b.json' }, { $ref: '#/$defs/a%20b' }], $defs: { 'a b': true } } },
  ],
  [
    'a reference inside a schema with an id of its own',
    { 'a.schema.json': { items: { $id: 'b.json', items: { $ref: '#/$defs/c' }, $defs: { c: true } } } },
  ],
  ['a pattern for Python', { 'a.schema.json': { pattern: '(?i)(?P<a>b)' } }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [{ type: 'adr', display_name: 'Decision' }, 'info'],
  [{ type: 'adr', title: 'Decision' }, 'critical'],
  [{ type: 'adr', display_name: 'Decision', properties: {} }, 'critical'],
])('%j is %s', async (schema, severity) => {
  expect(
    await severitiesOf({ [SKILL]: described('', 'Check it with adr.schema.json.'), 'adr.schema.json': schema }),
  ).toEqual([`${severity} invalid-json-schema`]);
});

test('a schema that nothing names is a WARNING', async () => {
  expect(await severitiesOf({ [SKILL]: described(''), 'a.schema.json': { type: 'strnig' } })).toEqual([
    'warning invalid-json-schema',
  ]);
});

test('a schema among samples is a WARNING', async () => {
  expect(await severitiesOf({ 'samples/a.schema.json': { required: true } })).toEqual(['warning invalid-json-schema']);
});

test('of the complaints about one choice, the deepest is given', async () => {
  expect(await findingsOf({ 'a.schema.json': { items: { minLength: '1' } } })).toEqual([
    expect.stringContaining('items.minLength'),
  ]);
});
