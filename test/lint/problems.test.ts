import { expect, test } from 'vitest';

import { replaceOnce } from '../../eval/lint/problems.ts';
import { sourceOf } from '../../eval/source/source-file.ts';

test.each([
  ['run a.sh', [{ start: 4, end: 8, text: 'A.sh' }]],
  ['a.sh a.sh', undefined],
])('in %j, the edits that respell a.sh are %j', (text, edits) => {
  expect(replaceOnce(sourceOf('x', text), { start: 0, end: text.length }, 'a.sh', 'A.sh')?.edits).toEqual(edits);
});
