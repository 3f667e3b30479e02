import { expect, test } from 'vitest';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'a file with no wrapper',
    { 'hooks/hooks.json': { Stop: [] } },
    ['hooks/hooks.json:2:3 critical misplaced-hook-events: Stop is outside "hooks", so its hooks do not load'],
  ],
  [
    'an event beside the wrapper',
    { 'hooks/hooks.json': { hooks: {}, Stop: [] } },
    ['hooks/hooks.json:3:3 critical misplaced-hook-events: Stop is outside "hooks", so its hooks do not load'],
  ],
  [
    'a wrapper in the manifest',
    manifestWith({ hooks: { hooks: { Stop: [] } } }),
    [
      '.claude-plugin/plugin.json:4:5 critical misplaced-hook-events: "hooks" is nested in "hooks", so these hooks do not load',
    ],
  ],
  [
    'project settings with no wrapper',
    { '.claude/settings.json': { Stop: [] } },
    ['.claude/settings.json:2:3 critical misplaced-hook-events: Stop is outside "hooks", so its hooks do not load'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['events directly in the manifest field', manifestWith({ hooks: { Stop: [] } })]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);
