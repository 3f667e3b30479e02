import { expect, test } from 'vitest';
import { apiError, judged, sampleText, setFiles } from '../support/judge.ts';

const prose = (bytes) => sampleText('long', 4) + 'The report names a cause and a next step. '.repeat(bytes / 42);
const LOCAL = '--provider openai --model local';

test.each([
  ['openai', prose(60_000), 4096, 'error'],
  ['anthropic', prose(60_000), 4096, 'error'],
  ['openai', prose(20_000), 2050, 'error'],
  ['openai', prose(17_000), 4096, 'error'],
  ['openai', prose(17_000), 4300, 'pass'],
  ['openai', prose(12_000), 4096, 'pass'],
  ['openai', prose(3000) + ' '.repeat(50_000) + '-'.repeat(9000), 1500, 'pass'],
  // A server that leaves out the tokens that it had cached.
  ['openai', prose(60_000), 5, 'pass'],
])(
  'a long file through %s (%#) is judged only when the server read all of it',
  async (provider, work, read, status) => {
    const usage = { prompt_tokens: read, completion_tokens: 9, input_tokens: read, output_tokens: 9 };
    const { json } = await judged({ ...setFiles(), 'work.md': work }, () => ({ usage }));
    const { score } = await json(`judge score work.md --rubric r01 --provider ${provider} --model local`);
    expect([score.status, /read only .* larger context window/.test(score.reason)]).toEqual([
      status,
      status === 'error',
    ]);
  },
);

const tooLarge = apiError(
  400,
  "'max_tokens' or 'max_completion_tokens' is too large: 5200. This model's maximum context length is 4096 tokens",
);

test('a window that is smaller than the output limit costs one request', async () => {
  const { json, judge } = await judged(setFiles(2), ({ body }) =>
    (body.max_tokens ?? body.max_completion_tokens) > 4096 ? tooLarge : undefined,
  );
  const { code, tier2 } = await json(`--tier 2 ${LOCAL}`);
  expect([code, judge.calls.length, tier2.warnings]).toEqual([0, 5, [expect.stringContaining('window of 4,096')]]);
});

test.each([
  [tooLarge, "the prompt does not fit the server's context window of 4,096 tokens"],
  [apiError(400, 'max_tokens is too large'), 'HTTP 400: max_tokens is too large; lower judge.max_output_tokens'],
])('%j each time is an error that names the cause', async (reply, reason) => {
  const { json } = await judged(setFiles(), () => reply);
  expect((await json(`--tier 2 ${LOCAL}`)).tier2.samples[0].reason).toBe(reason);
});

test.each([LOCAL, '--provider anthropic', '--batch'])('judge.max_output_tokens is the limit with %s', async (flags) => {
  const { json, judge } = await judged({ ...setFiles(), 'config.json': { judge: { max_output_tokens: 300 } } });
  expect([(await json(`--tier 2 ${flags}`)).code, judge.calls[0].body.max_tokens]).toEqual([0, 300]);
});
