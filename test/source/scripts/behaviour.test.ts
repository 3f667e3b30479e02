import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { behaviourOf } from '../../../eval/source/scripts/behaviour/evaluate-code.ts';
import { translate } from '../../../eval/source/scripts/behaviour/translate.ts';
import { JavaScriptParser } from '../../../eval/source/scripts/javascript.ts';
import { sourceOf } from '../../../eval/source/source-file.ts';
import { DOUBLING } from '../../support/programs.ts';

const javaScript = new JavaScriptParser({});
afterAll(() => javaScript.close());

async function trace(language, text) {
  const file = sourceOf('hook', text);
  const translation = await translate(language, text, { javaScript });
  return (
    translation && behaviourOf({ code: translation.code, placeOf: (offset) => ({ file, offset }), linksAt: () => [] })
  );
}

test.each([
  ['shell', 'if jq -r .tool_input.command | grep -q rm; then echo No >&2; exit 2; fi; logger ok', ['grep', 'logger']],
  [
    'javascript',
    'const fs = require("fs"); if (/rm/.test(JSON.parse(fs.readFileSync(0)).tool_input.command)) { console.error("No"); process.exit(2) }',
    ['fs.readFileSync', 'JSON.parse', '.test', 'console.error', 'process.exit'],
  ],
])('gives the same facts of a guard in %s', async (language, text, names) => {
  const { reads, outputs, exits, calls, isComplete } = await trace(language, text);
  expect(reads.map(({ path }) => path.join('.'))).toEqual(['tool_input', 'tool_input.command']);
  expect(outputs.map(({ stream, value, cause }) => [stream, value, cause])).toEqual([['stderr', 'No', 'request']]);
  expect(exits.filter(({ code }) => code).map(({ code, cause, ending }) => [code, cause, ending])).toEqual([
    [2, 'request', 'passed'],
  ]);
  expect([calls.map(({ name }) => name), isComplete]).toEqual([names, true]);
});

test('a script past the limit on length is not followed, and one past the limit on steps says so', async () => {
  expect(await trace('javascript', ' '.repeat(256 * 1024 + 1))).toBeUndefined();
  expect((await trace('shell', `${DOUBLING.sh}f0`)).isComplete).toBe(false);
});

test('no jq program makes the tracer throw', async () => {
  const pieces = [
    ...'.|,()[]{}:?"',
    '.a',
    '$a',
    ' as ',
    'if ',
    ' then ',
    ' else ',
    ' end',
    '//',
    'has(',
    'select(',
    '1',
    'empty',
  ];
  const programs = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(programs, async (program) => (await trace('shell', `jq '${program}'`)).isComplete),
    { seed: 1, numRuns: 1000 },
  );
});
