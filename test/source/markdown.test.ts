import { expect, test } from 'vitest';
import { isLinkTarget, regionAt } from '../../eval/source/markdown.ts';
import { sourceOf } from '../../eval/source/source-file.ts';

test.each([
  ['a `b` X `c`', undefined],
  ['a ``b ` X`` c', 'code-span'],
  ['a `b\nX` c', 'code-span'],
  ['a `b\n\nX` c', undefined],
  ['- a `b\n- X `c`', undefined],
  ['a \\`X`', undefined],
  ['```a``` X', undefined],
  ['```sh\nX', 'fence'],
  ['````\n```\n```\nX\n````', 'fence'],
  ['~~~\n```\n~~~\nX', undefined],
  ['```\n```js\nX\n```', 'fence'],
  ['1. a\n\n    ```\n    X\n    ```', 'fence'],
  ['> ```\n> a\n> ```\nX', undefined],
  ['a\n\n    X', 'indented'],
  ['a\n    X', undefined],
  ['- a\n\n    X', undefined],
  ['<!-- a\n\nX -->', 'comment'],
  ['a <!-- X --> b', 'comment'],
  ['`<!--` X -->', undefined],
  ['- a\n  ```sh\n  b\n\nX', undefined],
  ['> ```\n> a\n\nX', undefined],
  ['- a\n\n      X', 'indented'],
  ['```\n    ```\nX\n```', 'fence'],
  ['> a `b\n> X` c', 'code-span'],
  ['| a | b |\n|---|---|\n| ` | X |\n| ` | c |', undefined],
  ['# a `X`', 'code-span'],
  ['<example>\n```\nX\n```\n</example>', 'fence'],
  ['<details>\n`X`', 'code-span'],
])('in %j, X is in: %s', (text, kind) => {
  expect(regionAt(sourceOf('a.md', text), 0, text.indexOf('X'))?.kind).toBe(kind);
});

test.each([
  ['[a](X)', true],
  ['**![a](<b X> "c")**', true],
  ['[a]: <b X>', true],
  ['<step>\n[a\nb](X)\n</step>', true],
  ['| [a](X) |\n|---|', true],
  ['a](X)', false],
  ['\\[a](X)', false],
  ['[a](b "X")', false],
  ['a\n[b]: X', false],
  ['`[a](X)`', false],
])('in %j, X is the target of a link: %s', (text, expected) => {
  expect(isLinkTarget(sourceOf('a.md', text), 0, text.indexOf('X'))).toBe(expected);
});

test('a fence has its language and its whole lines, counted from the top of the file', () => {
  const file = sourceOf('a.md', '```\n- a\n  ```JS {1}\n  b\n  ```\n');
  expect(regionAt(file, 4, 8)).toEqual({ kind: 'fence', start: 8, end: 29, language: 'js' });
});

test.each(['> ', '- ', '>- ', '[', '[a](', '![', '`a`` ', 'a <!-- ', '| a '])('survives %j 50,000 times', (piece) => {
  const text = `${piece.repeat(50_000)}\n\n\`X\``;
  const file = sourceOf('a.md', text);
  regionAt(file, 0, 10);
  expect(regionAt(file, 0, text.indexOf('X'))?.kind).toBe('code-span');
});
