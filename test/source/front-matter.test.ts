import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFrontMatter } from '../../eval/source/front-matter.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { parsePlainFields, parseStrictly } from '../../eval/source/strict-yaml.ts';
import { parseYaml } from '../../eval/source/yaml.ts';
import { markdown } from '../support/documents.ts';

const read = (text) => parseFrontMatter(sourceOf('a.md', text));

test.each([
  ['---\na: 1\n---\nBody', { a: 1 }, 'Body'],
  ['\uFEFF--- \r\na: 1\r\n---\r\nBody', { a: 1 }, 'Body'],
  ['---\n---\nBody', {}, 'Body'],
  ['---\n# nothing\n---', {}, ''],
  ['---\na: b --- c\n---\n', { a: 'b' }, ' c\n---\n'],
  ['Body', {}, 'Body'],
])('finds the fields and the body of %j', (text, value, body) => {
  const { fields, bodyStart, lost } = read(text);
  expect([fields.value, fields.file.text.slice(bodyStart), lost]).toEqual([value, body, false]);
});

test('reads dates and numbers as YAML 1.2 does', () => {
  expect(read(markdown('a: 2024-01-01')).fields.value).toEqual({ a: '2024-01-01' });
  expect(read(markdown('a: 010\nb: 1_000\nc: 1:30')).fields.value).toEqual({ a: 10, b: '1_000', c: '1:30' });
});

test('a repair quotes every special value, and positions stay those of the file', () => {
  const { fields } = read(markdown('a: say: "x"\nb: c # d\ne:\n\t- f\ng: [h, i]'));
  expect(fields.value).toEqual({ a: 'say: "x"', b: 'c # d', e: ['f'], g: ['h', 'i'] });
  const written = ({ span }) => fields.file.text.slice(span.start, span.end);
  expect([fields.get('a'), fields.get('e').get(0), fields.get('g').get(1)].map(written)).toEqual([
    'say: "x"',
    'f',
    'i',
  ]);
});

test('an error is found each time, whatever gray-matter has cached', () => {
  expect([parseStrictly('a: b: c\n'), parseStrictly('a: b: c\n')]).toMatchObject([{ line: 0 }, { line: 0 }]);
});

test.each(['---js\n', '---javascript\n', '--- js\n', '---\n---js\n'])('code after %j is not run', (opening) => {
  expect(read(`${opening}{ a: (globalThis.ranFrontMatter = true) }\n---\n`).fields.value).toEqual({});
  expect(globalThis.ranFrontMatter).toBeUndefined();
});

const PIECES = [
  'a',
  'b c',
  ': ',
  ':',
  ' #',
  '"',
  "'",
  '[',
  ']',
  '{',
  '}',
  ', ',
  '- ',
  '>',
  '|',
  '&',
  '*',
  '!',
  '\\',
  '1',
  '0',
  '.',
  '_',
  'é',
  '\n  ',
  '\n',
  '\t',
  '---',
];
const value = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));
const yaml = fc.tuple(value, value).map(([a, b]) => `a: ${a}\nb: ${b}\n`);

test('never throws, and positions lie inside the file', () => {
  fc.assert(
    fc.property(fc.oneof(yaml, fc.string({ unit: 'binary' })), (text) => {
      const { fields, problems, bodyStart } = read(`---\n${text}---\n`);
      const lines = fields.file.text.split('\n');
      expect(bodyStart).toBeLessThanOrEqual(fields.file.text.length);
      for (const { at } of [...problems, ...fields.members()]) {
        expect(at.column).toBeLessThanOrEqual(lines[at.line - 1].length + 1);
      }
    }),
    { seed: 42, numRuns: 1000 },
  );
});

test('the quick path reads lists and blocks of text as the full parser does', () => {
  const line = fc.tuple(
    fc.constantFrom('', ' ', '  ', '  ', '  ', '   '),
    fc.oneof(value, fc.constantFrom('- x', '- y-z', '- 1', 'a: "b', '&c')),
  );
  const lines = fc
    .array(line, { minLength: 1, maxLength: 3 })
    .map((all) => all.map((parts) => `${parts.join('')}\n`).join(''));
  let compared = 0;
  fc.assert(
    fc.property(fc.constantFrom('', ' ', ' |', ' >-'), lines, (header, block) => {
      const text = `a:${header}\n${block}b: c\n`;
      if (text.includes('---') || !parsePlainFields(text)) return;
      compared++;
      const { fields, span } = read(`---\n${text}---\n`);
      const view = (data) => [
        data?.value,
        data
          ?.get('a')
          .items()
          .map((each) => each.span),
      ];
      expect(view(fields)).toEqual(view(parseYaml(fields.file, span).data));
    }),
    { seed: 42, numRuns: 3000 },
  );
  expect(compared).toBeGreaterThan(300);
});

test('the quick path gives the values and places of the full parser', () => {
  let compared = 0;
  fc.assert(
    fc.property(yaml, (text) => {
      if (text.includes('---') || !parsePlainFields(text)) return;
      compared++;
      const { fields, span } = read(`---\n${text}---\n`);
      const full = parseYaml(fields.file, span);
      const view = (data) => data?.members().map((each) => [each.key, each.value, each.keySpan, each.span]);
      expect(view(fields)).toEqual(view(full.data));
    }),
    { seed: 42, numRuns: 5000 },
  );
  expect(compared).toBeGreaterThan(300);
});
