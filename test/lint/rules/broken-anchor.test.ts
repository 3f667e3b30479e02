import { expect, test } from 'vitest';
import { skill, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

const linking = (anchor, page) => ({ ...skillBody(`[a](guide.md#${anchor})`), 'skills/ship/guide.md': page });

test.each([
  [linking('undo', '# Tag'), 'skills/ship/SKILL.md:4:13 warning broken-anchor: "guide.md" has no section "#undo"'],
  [skillBody('[a](#undo)'), 'skills/ship/SKILL.md:4:5 warning broken-anchor: this page has no section "#undo"'],
  [{ ...skill(), 'README.md': '[a](#use)' }, 'README.md:1:5 warning broken-anchor: this page has no section "#use"'],
  [linking('tag', '# 1. Tag it'), 'skills/ship/SKILL.md:4:13 info broken-anchor: "guide.md" has no section "#tag"'],
  [
    linking('tag', '# Tag\n[a](#undo)'),
    'skills/ship/guide.md:2:5 info broken-anchor: this page has no section "#undo"',
  ],
  [linking('2', '# Tag'), 'skills/ship/SKILL.md:4:13 warning broken-anchor: "guide.md" has no section "#2"'],
])('finds case %#', async (files, finding) => {
  expect(await findingsOf(files)).toEqual([finding]);
});

test.each([
  ['Tag-It', '## Tag it ##'],
  ['-tag--push', '## 🚀 Tag & push'],
  ['the-tag_name-field', '## The `tag_name` [field](https://example.com) '],
  ['tag-name', '## `tag <name>`'],
  ['tag-now', '## Tag _now_'],
  ['%C3%BCber-%E6%BC%A2', '## Über 漢!'],
  ['tag-1', '# Tag\n# Tag'],
  ['tag', 'Tag\n---'],
  ['tag', '<h2 align="center">Tag</h2>'],
  ['go', '<a name="Go"></a>'],
  ['L1-L2', ''],
  ['{section}', ''],
])('#%s is in %j', async (anchor, page) => {
  expect(await findingsOf(linking(anchor, page))).toEqual([]);
});

test('leaves alone an example, and a file that is not Markdown', async () => {
  expect(await findingsOf({ ...skillBody('`[a](#undo)` [b](b.txt#undo)'), 'skills/ship/b.txt': '' })).toEqual([]);
});

test('each wrong anchor is a finding', async () => {
  const { findings } = await lintPlugin(skillBody('[a](#step:-tag)\n[b](#publsh)\n\n## Step: tag\n## Publish'));
  expect(findings).toMatchObject([
    { line: 4, severity: 'info', help: 'write "#step-tag"' },
    { line: 5, severity: 'warning', help: 'write "#publish"' },
  ]);
});

test("an entry in a component's own table of contents is INFO", async () => {
  expect(await severitiesOf(skillBody('- [Undo](#undo)\n\n## Tag'))).toEqual(['info broken-anchor']);
});
