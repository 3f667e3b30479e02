import { expect, test } from 'vitest';
import { marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

test('each link to a missing file', async () => {
  const files = { ...skill(), 'README.md': '[![MIT](https://example.com/a.svg)](LICENSE)\n[a](LICENSE) ![b](b.png)' };
  expect(await findingsOf(files)).toEqual([
    'README.md:1:37 info broken-readme-link: the linked file "LICENSE" does not exist',
    'README.md:2:5 info broken-readme-link: the linked file "LICENSE" does not exist',
    'README.md:2:19 warning broken-readme-link: the linked file "b.png" does not exist',
  ]);
});

test.each([
  [{ 'README.md': '[a](skills/ship/) [b](../../issues) [c](/docs) `[d](d.md)` [e](?tab=readme)' }],
  [{ 'README.md': '-> docs/index.md', 'docs/index.md': '[a](more.md)', 'docs/more.md': '' }],
  [{ 'README.md': '[a](a.md)', [SKILL]: undefined, ...inProject({ [SKILL]: PAGE }) }],
])('leaves alone %j', async (files) => {
  expect(await findingsOf({ ...skill(), ...files })).toEqual([]);
});

test('a marketplace of remote plugins has its README read', async () => {
  const files = {
    ...marketplaceOf({ name: 'a', source: { source: 'npm', package: 'a' } }),
    'README.md': '[a](gone.md)',
  };
  expect(await severitiesOf({ ...files, '.claude-plugin/plugin.json': undefined })).toEqual([
    expect.stringContaining('broken-readme-link'),
  ]);
});

test.each([
  [1000, []],
  [1001, [{ file: 'README.md', reason: 'no paths were checked after the first 1,000 that lead to no file' }]],
])('a README with %i dead links skips %j', async (length, skipped) => {
  const links = Array.from({ length }, (_, i) => `[a](gone-${i}.md)\n\n`).join('');
  expect((await lintPlugin({ ...skill(), 'README.md': links })).skipped).toEqual(skipped);
});
