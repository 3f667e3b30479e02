import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFrontMatter } from '../../eval/source/front-matter.ts';
import { findRejection } from '../../eval/source/other-loaders.ts';
import { readPlainFields } from '../../eval/source/plain-fields.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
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
  const problems = [1, 2].flatMap(() => read(markdown('a: b\nc: !x d')).problems);
  expect(problems).toMatchObject([1, 2].map(() => ({ kind: 'not-strict', message: 'unknown tag !<!x>' })));
});

test.each(['---js\n', '---javascript\n', '--- js\n', '---\n---js\n'])('code after %j is not run', (opening) => {
  const text = `${opening}{ a: (globalThis.ranFrontMatter = true) }\n---\n`;
  expect(read(text).fields.value).toEqual({});
  findRejection(sourceOf('a.md', text), text.length);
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

const view = (data) => [data?.value, data?.span, data?.keySpan, data?.members().map(view), data?.items().map(view)];

test('the shortcut gives the values and places of the full parser, and gray-matter accepts what it reads', () => {
  const word = fc.oneof(value, fc.constantFrom('x', 'y z', 'true', 'True', 'null', 'no', '7', '"q"', "'r'", 'é'));
  const words = fc.array(word, { minLength: 1, maxLength: 3 });
  const lines = (start) => words.map((all) => all.map((each) => `\n${start}${each}`).join(''));
  const field = fc.oneof(
    words.map((all) => ` ${all.join('')}`),
    words.map((all) => ` [${all.join(', ')}]`),
    ...['- ', '  - '].map(lines),
    fc.tuple(fc.constantFrom(' |', ' |-', ' >', ' >-'), lines('  ')).map((parts) => parts.join('')),
  );
  let compared = 0;
  fc.assert(
    fc.property(field, fc.constantFrom('', 'b: c\n', 'a: d\n', 'null: e\n'), (first, second) => {
      const file = sourceOf('a.md', `---\na:${first}\n${second}`);
      const span = { start: 4, end: file.text.length };
      const plain = readPlainFields(file, span);
      if (!plain || file.text.includes('---', 3)) return;
      compared++;
      const full = parseYaml(file, span);
      expect([view(plain), [], findRejection(file, span.end)]).toEqual([view(full.data), full.duplicates(), undefined]);
    }),
    { seed: 42, numRuns: 10_000 },
  );
  expect(compared).toBeGreaterThan(1000);
});
