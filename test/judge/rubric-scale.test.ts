import { expect, test } from 'vitest';
import { promptHash } from '../../eval/judge/prompt.ts';
import { parseRubric } from '../../eval/judge/rubric.ts';
import { FIVE_POINT } from '../../eval/judge/scale.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import record from '../fixtures/v1/judge/calibration/record.json' with { type: 'json' };

const parse = (text) => parseRubric('r', sourceOf('r.md', text));
const read = (text) => {
  const { message, scale, threshold } = parse(text);
  return message ?? `${scale.low}-${scale.high}${scale.whole ? '' : ' in fractions'}, passing at ${threshold}`;
};
const two = (body = '', other = body) =>
  `### Dimension 1: Clarity\n${body}\n### Dimension 2: Safety\n${other}\n## Notes\n`;
const levels = (...numbers) => numbers.map((number) => `- **Level ${number}:** Text.`).join('\n');

test('the prompt for 1 to 5 is that of the first release', () => {
  expect(promptHash(FIVE_POINT)).toBe(Object.values(record.samples)[0].hashes.prompt);
});

test.each([
  two(),
  two(levels(1, 3, 5)),
  two(levels(3, 5)),
  two('1. Read it.\n2. Check it.\n3. Say why.'),
  `Rate your confidence from 0 to 100.\n${two(levels(1, 5))}`,
  `Give each a reason of 1-2 sentences.\n${two()}`,
  `${two()}## Overall grade\n| Score | Grade |\n|---|---|\n| 90-100 | A |\n| 0-89 | B |`,
  `${two(levels(1, 5))}Each run gets a pass/fail verdict.`,
])('%j stays on 1 to 5', (text) => expect(read(text)).toBe('1-5, passing at 4'));

test.each([
  [`${two()}Scale: 1-10`, '1-10, passing at 7.75'],
  [`Each dimension is scored from 0 (worst) to 10 (best).\n${two()}Pass threshold: 7`, '0-10, passing at 7'],
  [`Score each out of 10.\n${two()}Pass threshold: 70%`, '0-10, passing at 7'],
  [`Each uses a 0.0–1.0 scale.\n${two()}`, '0-1 in fractions, passing at 0.75'],
  [two('**0.0 – 0.4 (poor)**\n\n**0.5 – 1.0 (fine)**'), '0-1 in fractions, passing at 0.75'],
  [two(levels(1, 2, 3, 4)), '1-4, passing at 3.25'],
  [two('- 3: Weak.\n- 6: Fair.\n- 9: Strong.'), '0-10, passing at 7.5'],
  [two('- Poor (1-3): Weak.\n- Good (8-10): Strong.'), '1-10, passing at 7.75'],
  [two('| Score | Criteria |\n|---|---|\n| 0 | No. |\n| 3 | Yes. |'), '0-3, passing at 2.25'],
  [`${two()}0 = absent, 1 = partial, 2 = full. It needs at least 3 of 4.`, '0-2, passing at 1.5'],
  ['| Criterion | Good (4) | Poor (1) |\n|---|---|---|\n| Clarity | a | b |', '1-4, passing at 3.25'],
  [
    '## Criteria\n### Clarity (25 points)\n### Safety (25 points)\n## Pass threshold\nTotal 40/50',
    '0-25, passing at 20',
  ],
  [two('- PASS: It does.\n- FAIL: It does not.'), '0-1, passing at 1'],
  [`Mark each as pass or fail.\n${two()}Pass threshold: 1 of 2`, '0-1, passing at 0.5'],
  ['| Check | Pass condition |\n|---|---|\n| Clarity | a |\n| Safety | b |', '0-1, passing at 1'],
])('%j is on %s', (text, scale) => expect(read(text)).toBe(scale));

test.each([
  [two(levels(2, 3, 4)), 'levels at 2, 3, 4, which leave its scale in doubt'],
  [two(levels(1, 5), levels(1, 10)), 'scores D1 up to 5 and others up to 10'],
  [`Scale: 0-10\n${two(levels(1, 3, 5))}`, 'a scale of 0 to 10, but levels from 1 to 5'],
  [`Score each from 0 to 10.\nRate each on a 1-4 scale.\n${two()}`, 'two scales, 0 to 10 and 1 to 4'],
  ['## Criteria\n### Clarity (30 points)\n### Safety (20 points)', 'two scales, 0 to 30 and 0 to 20'],
  [`${two()}Scale: -2 to 2`, 'a scale starts at 0 or 1'],
  [`${two()}Scale: 0-1000`, 'ends by 100'],
  [`${two()}Scale: 0-1\nFloor: D1 ≥ 3`, 'scores run from 0 to 1'],
  ['# A\n## Criteria\n- Clarity\n# B\n## Criteria\n- Safety', 'two sections called "Criteria"'],
  ['Criteria:\n- Clarity\n- Safety\n\nScore each of these:\n- Tone\n- Scope', 'two lists that could be its dimensions'],
  ['| Score | Criteria |\n|---|---|\n| 1 | Poor. |\n| 5 | Fine. |', 'has no dimensions'],
])('%j is refused', (text, cause) => expect(read(text)).toContain(cause));

test.each([
  '# Notes\n## Scale\n- 0: No.\n- 2: Yes.\n## Clarity\n- 0: a\n- 2: b\n## Safety\n- 0: a\n- 2: b\n## Sources\nText.',
  '| Area | 0 | 1 | 2 |\n|---|---|---|---|\n| Clarity | a | b | c |\n| Safety | a | b | c |',
  'Score each dimension from 0 to 4:\n\n1. **Clarity** — is it clear?\n2. Safety\n\nNotes:\n- Be brief.',
  '## Criteria\n- id: Clarity\n  pass-when: it is clear\n- id: Safety\n  pass-when: it is safe',
])('finds the dimensions of %j', (text) => {
  expect(parse(text).dimensions.map(({ name }) => name)).toEqual(['Clarity', 'Safety']);
});
