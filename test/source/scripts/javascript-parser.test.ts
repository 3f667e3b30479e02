import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAround, parseWhole } from '../../../eval/source/scripts/javascript-parser.ts';

const optionsFor = (sourceType) => () => ({ ecmaVersion: 'latest', sourceType });
const bodiesOf = (tree) => tree.body.map(({ body }) => body.body.length);

function outcomeOf(parse) {
  try {
    return parse().body.map(({ type, start, end }) => [type, start, end]);
  } catch (error) {
    return error.message;
  }
}

test('leaves out only the functions that hold no kept offset', () => {
  const text = 'function a() {\n  one();\n}\nfunction b() {\n  two();\n}\n';
  expect(bodiesOf(parseAround(text, optionsFor('module'), [text.indexOf('two')]))).toEqual([0, 1]);
});

test('is not misled by a brace in a string', () => {
  const text = 'function a() {\n  return `\n}\n`;\n}\n';
  expect(bodiesOf(parseAround(text, optionsFor('module'), []))).toEqual([1]);
});

test('runs nothing, even when a body closes the function that it is checked in', () => {
  const text = 'function a() {\n  }}; globalThis.wasRun = true; () => {{\n}\n';
  expect(() => parseAround(text, optionsFor('module'), [])).toThrow('Unexpected token (2:3)');
  expect(globalThis.wasRun).toBeUndefined();
});

test.each([
  ['a name that hides a parameter', 'function a(b) {\n  let b;\n}'],
  ['what only strict code refuses', 'function a() {\n  with (b) {}\n}'],
  ['await outside an async function', 'function a() {\n  await (b);\n}'],
  ['yield outside a generator', 'class A {\n  b() {\n    yield 1;\n  }\n}'],
  ['super outside a method', 'function a() {\n  super.b();\n}'],
  ['a private name that the class lacks', 'class A {\n  b() {\n    this.#c;\n  }\n}'],
  ['arguments in a field', 'class A {\n  b = () => {\n    arguments;\n  };\n}'],
  ['a comment in the form of HTML', 'function a() {\n  <!-- b\n}'],
  ['a statement that is cut short', 'function a() {\n  if (b)\n}'],
  ['a pattern that is not one', 'function a() {\n  /(/;\n}'],
])('refuses %s', (_, text) => {
  const options = optionsFor('module');
  const refusal = outcomeOf(() => parseWhole(text, options()));
  expect(refusal).toEqual(expect.any(String));
  expect(outcomeOf(() => parseAround(text, options, []))).toBe(refusal);
});

const SAMPLE = `const table = {
  async *rows(limit = 2) {
    for (const row of await read(limit)) yield row;
  },
  get size() {
    return /[{}]/.test(\`a\${b}\`) ? 1 : 2;
  },
};
class Queue extends List {
  #items = [];
  push(item) {
    if (item) {
      list.push(async (each) => {
        let total = await each; // }
        return total / 2;
      });
    }
  }
}
function main(first, { second }) {
  outer: for (;;) {
    try {
      break outer;
    } catch (error) {
      console.log("}", '{');
    }
  }
}
`;
const SLIPS = ['', '{', '}', '\n}', '(', ')', '`', '"', '/', '/*', ',', 'let first;', 'await ', 'yield ', '010', '\n'];

test('accepts and refuses what a whole parse does, after any slip', () => {
  const slip = fc.tuple(fc.nat(SAMPLE.length), fc.nat(3), fc.constantFrom(...SLIPS));
  fc.assert(
    fc.property(fc.array(slip, { maxLength: 2 }), fc.constantFrom('module', 'commonjs'), (slips, format) => {
      const text = slips.reduce((each, [at, cut, put]) => each.slice(0, at) + put + each.slice(at + cut), SAMPLE);
      const options = optionsFor(format);
      expect(outcomeOf(() => parseAround(text, options, []))).toEqual(outcomeOf(() => parseWhole(text, options())));
    }),
    { seed: 1, numRuns: 1500 },
  );
});
