import { expect, test } from 'vitest';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { releaseFindings } from '../../support/release.ts';

const withOption = (region) => manifestWith({ userConfig: { region } });
const REQUIRED = { type: 'string', required: true };

test('an option that becomes required', async () => {
  expect(await releaseFindings(withOption({ type: 'string' }), withOption(REQUIRED))).toEqual([
    '.claude-plugin/plugin.json:4:5 info new-required-option: the option "region" is now required',
  ]);
});

test('one that was required before, or has a default, is clean', async () => {
  expect(await releaseFindings(withOption(REQUIRED), withOption({ ...REQUIRED, title: 'Region' }))).toEqual([]);
  expect(await releaseFindings(manifestWith({}), withOption({ ...REQUIRED, default: 'eu' }))).toEqual([]);
});
