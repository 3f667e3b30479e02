import { expect, test } from 'vitest';
import { hook, probed } from '../../support/probe.ts';

test.concurrent(
  'a first run that fills a cache is no fault',
  async () => {
    expect(await probed(hook('test -f ~/cache || { sleep 2; touch ~/cache; }', 'PostToolUse', 'Read'))).toEqual([]);
  },
  60_000,
);
