import { expect, test } from 'vitest';
import { UsageError } from '../../eval/core/errors.ts';
import { formatLocation } from '../../eval/source/location.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { parseYaml, requireYaml } from '../../eval/source/yaml.ts';

const parse = (text, span) => parseYaml(sourceOf('a.yaml', text), span);
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

test('values know their places, and an absent one takes its parent’s', () => {
  const { data } = parse('a:\n  - x\n  - b: "y"\n');
  const places = [data.get('a').keyAt, data.get('a').get(1).get('b').at, data.get('a').get(7).at, data.get('z').at];
  expect(places.map(formatLocation)).toEqual(['a.yaml:1:1', 'a.yaml:3:8', 'a.yaml:2:3', 'a.yaml:1:1']);
});

test('reads a part of a file', () => {
  const { data } = parse('{{\na: 1\n}}', { start: 3, end: 8 });
  expect([data.value, formatLocation(data.get('a').at)]).toEqual([{ a: 1 }, 'a.yaml:2:4']);
});

test('reads YAML 1.2 with merges, and only plain data', () => {
  const { data } = parse('base: &b { a: no }\nc:\n  <<: *b\n  d: 2024-01-01\n  e: !!binary aGk=\n');
  expect(data.get('c').value).toEqual({ a: 'no', d: '2024-01-01', e: 'aGk=' });
});

test('the last of equal keys wins, and is listed', () => {
  const { data, duplicates } = parse('- a: 1\n  a: 2\n');
  expect([data.get(0).get('a').value, data.get(0).get('a').at.line]).toEqual([2, 2]);
  expect(duplicates()).toMatchObject([{ key: 'a', at: { line: 2, column: 3 } }]);
});

test('__proto__ is a key like any other', () => {
  const { data } = parse('__proto__: { a: 1 }');
  expect([data.members().map(({ key }) => key), data.value.a]).toEqual([['__proto__'], undefined]);
});

test('an empty file is null, and the limits themselves are allowed', () => {
  expect(parse('').data.value).toBeNull();
  expect(parse(nested(100))).toHaveProperty('data');
  expect(parse(`- &a x\n${'- *a\n'.repeat(100)}`)).toHaveProperty('data');
});

test.each([
  [nested(101), 'nesting is deeper than the limit of 100'],
  [nested(20_000), 'nesting is deeper than the limit of 100'],
  [`${'? '.repeat(20_000)}x`, 'nesting is deeper than the limit of 100'],
  [`- &a ${nested(60)}\n- ${nested(60).replace('[]', '[*a]')}`, 'nesting is deeper than the limit of 100'],
  [`- &a x\n${'- *a\n'.repeat(101)}`, 'aliases expand more often than the limit of 100'],
  ['&a [*a]', 'nesting is deeper than the limit of 100'],
])('refuses input past a limit, case %#', (text, message) => {
  expect(parse(text)).toMatchObject({ message, overLimit: true });
});

test.each([
  ['a: 1\n---\nb: 2\n', 2, 'expected one document, not several'],
  ['a: 1\nb: *c\n', 2, '"*c" is read as an alias, which has no anchor'],
  ['a:\n\tb: 1\n', 2, 'a tab cannot indent a line'],
  ['<<: 1\n', 1, 'Merge sources must be maps or map aliases'],
])('explains %j', (text, line, message) => {
  expect(parse(text)).toMatchObject({ at: { line }, message, overLimit: false });
});

test('requireYaml names the file and the cause', () => {
  expect(requireYaml(sourceOf('a.yaml', 'a: 1')).value).toEqual({ a: 1 });
  expect(() => requireYaml(sourceOf('a.yaml', 'a: "b\n'))).toThrow(
    new UsageError('a.yaml:1:4: invalid YAML: a quote is not closed'),
  );
});
