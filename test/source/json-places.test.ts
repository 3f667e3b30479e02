import fc from 'fast-check';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { findExcessNesting, spanFinder } from '../../eval/source/json-places.ts';
import { INPUT_LIMITS } from '../../eval/source/limits.ts';

const pathsIn = (value) => [
  [],
  ...(typeof value === 'object' && value !== null ? Object.entries(value) : []).flatMap(([key, member]) =>
    pathsIn(member).map((path) => [Array.isArray(value) ? Number(key) : key, ...path]),
  ),
];

test('finds each value where a JSON parser does', () => {
  const stringUnit = fc.constantFrom('a', '"', '\\', '{', ']', ',', ':', ' ', '\n', 'é');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), fc.constantFrom('', ' ', '\t'), (value, indent) => {
      const text = ` ${JSON.stringify(value, null, indent)}\n`;
      for (const path of pathsIn(value)) {
        const { offset, length } = findNodeAtLocation(parseTree(text), path);
        expect(spanFinder(text, 0)(path).value).toEqual({ start: offset, end: offset + length });
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('passes over a long run of values and a long run of escapes', () => {
  const text = JSON.stringify({ a: [Array(5000).fill('x'), '\n'.repeat(5000)], b: 1 });
  expect(spanFinder(text, 0)(['b']).value).toEqual({ start: text.length - 2, end: text.length - 1 });
});

test('counts no bracket in a string, and ends an open string with its line', () => {
  const brackets = '['.repeat(INPUT_LIMITS.nesting + 5);
  expect(findExcessNesting(`"\\"${brackets}"`)).toBeUndefined();
  expect(findExcessNesting(`"open\n${brackets}`)).toBe('"open\n'.length + INPUT_LIMITS.nesting);
});
