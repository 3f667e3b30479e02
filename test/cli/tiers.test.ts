import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';

test.each([['--tier 3'], ['--baseline ship'], ['--resume'], ['--all --resume']])('%s is reserved', async (args) => {
  const run = await cli(args.split(' '));
  expect(run).toEqual({ code: 3, stdout: '', stderr: expect.stringContaining('Tier 3 is reserved') });
});
