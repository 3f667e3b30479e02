import { expect, test } from 'vitest';
import { readOptions } from '../../eval/cases/formats/case-options.ts';
import { requireJson } from '../../eval/source/json.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { echo, run, withCases } from './support.ts';

const caseWith = (beside, inside) => ({ ...echo('a'), ...beside, input: { prompt: 'hello', ...inside } });

test.each([
  [{ timeout: 60 }, {}, { timeoutSeconds: 60 }],
  [{}, { timeoutMs: 1500 }, { timeoutSeconds: 1.5 }],
  [{ startingFiles: { './a': 'b' } }, { allowedTools: ['Read'] }, { files: { a: 'b' }, allowedTools: ['Read'] }],
  [{ maxTurns: 2 }, { files: { a: 'b' } }, { maxTurns: 2, files: { a: 'b' } }],
])('%j beside the input and %j inside it are read', (beside, inside, options) => {
  expect(readOptions(requireJson(sourceOf('a.jsonl', JSON.stringify(caseWith(beside, inside)))))).toEqual(options);
});

test.each([
  [{ timeout: 5 }, { maxOutputTokens: 9 }, 0, ''],
  [{ timeout: 5 }, { timeoutMs: 5000 }, 2, 'input.timeoutMs sets "timeoutSeconds" a second time'],
  [{ timeout: 60_000 }, {}, 2, 'timeout could be seconds or milliseconds'],
  [{}, { startingFiles: { '../a': 'b' } }, 2, "must name a file inside the case's folder"],
  [{}, { timeoutMs: '5' }, 2, 'must be a number'],
])('%j with %j exits %i', async (beside, inside, code, message) => {
  expect(await run(withCases(caseWith(beside, inside)))).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
});
