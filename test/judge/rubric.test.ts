import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRubric } from '../../eval/judge/rubric.ts';
import { sourceOf } from '../../eval/source/source-file.ts';

const parse = (text) => parseRubric('r', sourceOf('r.md', text));
const read = (text) => {
  const parsed = parse(text);
  return (
    parsed.message ??
    parsed.dimensions
      .map(({ id, name, weight, floor }) => `${id} ${name} ×${weight}${floor ? ` ≥${floor}` : ''}`)
      .join(', ')
  );
};
const TWO = '### Dimension 1: Clarity\nText.\n### Dimension 2: Safety\nText.\n## Scoring\n';

test.each([
  TWO,
  '# Dimension 1 - Clarity\n###### dimension 2. Safety ######\n',
  '\uFEFF## D1 — Clarity\r\n## **D2: Safety**',
  '**Dimension 1: Clarity**\n\nText.\n\n**Dimension 2: Safety**\n',
  '## Dimensions\n### Clarity\n#### Level 1: poor\n### Safety\n## Notes\n### Other\n',
  'Criteria\n--------\n\n### 1. Clarity\n### 2) Safety\n',
  '| Dimension | 1 | 5 |\n|:--|---|---|\n| **Clarity** | poor | fine |\n| Safety | a \\| b | fine |\n',
  'No | Criterion | Level\n--|--|--\n1 | Clarity | 1\n1 | Clarity | 5\n2 | Safety | 1\n',
  '## Dimensions\n1. **Clarity** — is it clear?\n   - Level 1: no\n2. **Safety:** is it safe?\n',
  `\`\`\`\n### Dimension 7: Example\n\`\`\`\n<!--\n### Dimension 8: Old\n-->\n${TWO}`,
  `---\ntitle: Notes\n---\n${TWO}`,
  `${TWO}Overall: average of D1-D2 (1-5), rounded to 1 decimal`,
  `${TWO}Floors: none`,
])('reads two plain dimensions from %j', (text) => expect(read(text)).toBe('D1 Clarity ×1, D2 Safety ×1'));

test.each([
  ['## Dimension 1: Clarity (weight 2)\n## Dimension 2: Safety\n', 2, 1],
  ['## Dimension 1: Clarity (70%)\n## Dimension 2: Safety (weight: 30%)\n', 0.7, 0.3],
  ['## Dimension 1: Clarity (×3)\n## Dimension 2: Safety\n**Weight:** 1,5\n', 3, 1.5],
  ['| Dimension | Weight |\n|---|---|\n| Clarity | 60% |\n| Safety | 40% |\n| Total | 100% |\n', 0.6, 0.4],
  [`${TWO}| Dimension | Weight |\n|---|---|\n| Safety | 3 |\n| D1 | 2 |\n`, 2, 3],
  [`${TWO}- Weights: Clarity 25%, Safety 75%`, 0.25, 0.75],
  [`${TWO}- Weights: 25%, 75%`, 0.25, 0.75],
  [`${TWO}- Aggregate: 0.8 × D1 + 0.2 × D2`, 0.8, 0.2],
  [`${TWO}- Aggregate: weighted average (D1 ×2, D2 ×1)`, 2, 1],
  [`${TWO}- Aggregate: weighted average, with Safety ×2`, 1, 2],
  [`${TWO}- **Aggregate:** average of D1; D2 is shown apart`, 1, 0],
  [`${TWO}- Aggregate: mean of all except Clarity`, 0, 1],
  ['## Dimension 1: Clarity\n## Dimension 2: Safety (advisory)\n', 1, 0],
])('reads the weights of %j', (text, first, second) =>
  expect(read(text)).toBe(`D1 Clarity ×${first}, D2 Safety ×${second}`),
);

test.each([
  `${TWO}- **Floor:** D2 ≥ 3`,
  `${TWO}- Floors: Safety >= 3`,
  `${TWO}Safety must score at least 3.`,
  `${TWO}| D2 (safety) | ≥ 3 individually |`,
  `${TWO}Pass threshold: average of D1–D2 ≥ 4, with D2 ≥ 3`,
  '## Dimension 1: Clarity\n## Dimension 2: Safety (release blocker: ≥ 3)\n',
  '## Dimension 1: Clarity\n## Dimension 2: Safety\nMinimum: 3\n',
  '| Dimension | Floor |\n|---|---|\n| Clarity | - |\n| Safety | 3 |\n',
])('reads the floor of %j', (text) => expect(read(text)).toBe('D1 Clarity ×1, D2 Safety ×1 ≥3'));

test.each(['No dimension may score below 2.', 'Floor: 2'])('%s is a floor for all', (line) => {
  expect(read(TWO + line)).toBe('D1 Clarity ×1 ≥2, D2 Safety ×1 ≥2');
});

test.each([
  ['', 4],
  ['- **Pass threshold:** 3,5 (looser than most)', 3.5],
  ['Passing score: 3', 3],
  ['Threshold: each dimension ≥ 3, mean ≥ 3.2/5', 3.2],
  ['It passes when the average is at least 3.5.', 3.5],
  ['The suite passes when its hit rate is at least 90%.', 4],
  ['| Average of D1–D2 | ≥ 4.2 to pass |', 4.2],
  ['Two dimensions. Pass threshold 3.6.', 3.6],
])('reads the threshold of %j', (line, threshold) => expect(parse(TWO + line).threshold).toBe(threshold));

test.each([
  ['', 1, 'has no dimensions'],
  [`${TWO}### Dimension 2: Tone`, 6, 'two dimensions called D2'],
  [`${TWO}### Dimension 3: Safety`, 6, 'two dimensions called "Safety"'],
  [Array.from({ length: 31 }, (_, i) => `## D${i + 1}`).join('\n'), 1, 'the limit is 30'],
  [`${TWO}Pass threshold: 8`, 6, 'pass threshold "8"'],
  [`${TWO}Aggregate: average of D1–D3`, 6, 'scores by D3, but has no such dimension'],
  [`${TWO}Aggregate: minimum of all`, 6, 'only a mean'],
  [`${TWO}Aggregate: weighted average`, 6, 'gives no weights'],
  [`${TWO}Weights: D1 40%`, 3, 'none to D2'],
  [`${TWO}Weights: D1 0, D2 0`, 1, 'no dimension that counts'],
  [`${TWO}Weights: safety counts double`, 6, 'weights that are not in the form'],
  ['| Dimension | Weight |\n|---|---|\n| Clarity | high |', 3, 'not a number'],
  [`${TWO}Floor: tone matters`, 6, 'not in the form'],
  [`${TWO}Weights: D1 ${'9'.repeat(400)}`, 1, 'a weight above 1000'],
  [TWO.padEnd(100_001), 1, 'the limit is 100,000'],
  [`${TWO}Floor: D9 ≥ 3`, 6, 'no such dimension'],
])('refuses what it cannot compute (%#)', (text, line, message) => {
  expect(parse(text)).toMatchObject({ at: { line }, message: expect.stringContaining(message) });
});

test('any mix of rubric parts gives a usable rubric or a located problem', () => {
  const part = fc.constantFrom(
    ...TWO.split('\n'),
    ...'\n,\n,\n,|,---,```,(,),Weights: ,Aggregate: ,Floor: ,D1,D2,≥,3,0,%,×,- ,# ,*'.split(','),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 40 }), (parts) => {
      const parsed = parse(TWO + parts.join(''));
      expect(parsed.at?.line ?? parsed.dimensions.reduce((sum, { weight }) => sum + weight, 0)).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});
