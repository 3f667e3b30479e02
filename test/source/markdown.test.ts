import { expect, test } from 'vitest';
import { regionAt } from '../../eval/source/markdown.ts';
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
])('in %j, X is in: %s', (text, kind) => {
  expect(regionAt(sourceOf('a.md', text), 0, text.indexOf('X'))?.kind).toBe(kind);
});
