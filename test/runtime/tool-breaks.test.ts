import { expect, test } from 'vitest';
import { breaksBetween, outlineTools } from '../../eval/runtime/mcp/tool-breaks.ts';

const taking = (it, more) => outlineTools([{ name: 'add', inputSchema: { properties: { it }, ...more } }]);
const text = { type: 'string' };
const holding = (properties, required) => ({ type: 'object', properties, required });

test.each([
  [{ type: 'integer' }, { type: 'number' }, undefined],
  [{ type: 'number' }, { type: 'integer' }, '"it" no longer takes the type number'],
  [text, { anyOf: [text, { type: 'null' }] }, undefined],
  [{ enum: ['a', 'b'] }, text, undefined],
  [{ enum: ['a', 'b'] }, { oneOf: [{ const: 'a' }, { const: 'c' }] }, '"it" no longer takes "b"'],
  [{ items: { enum: [1, 2] } }, { items: { enum: [1] } }, '"it[]" no longer takes 2'],
  [holding({ a: text }), { type: 'object' }, undefined],
  [holding({ a: text }), holding({ b: text }), 'the parameter "it.a" is gone'],
  [holding({ a: text }), holding({ a: text }, ['a']), 'the parameter "it.a" is now required'],
  [holding({ a: text }), { anyOf: [holding({ a: text }, ['a']), holding({ b: text }, ['b'])] }, undefined],
])('from %j to %j', (before, now, clause) => {
  expect(breaksBetween(taking(before), taking(now))).toEqual(clause ? [`in the tool "add", ${clause}`] : []);
});

test('a reference is followed, and one to itself comes to an end', () => {
  const $defs = { kind: { enum: ['a'] }, loop: { $ref: '#/$defs/loop' } };
  expect(taking({ $ref: '#/$defs/kind' }, { $defs })).toEqual({ add: { properties: { it: { enum: ['a'] } } } });
  expect(taking({ $ref: '#/$defs/loop' }, { $defs })).toEqual({ add: { properties: { it: {} } } });
});
