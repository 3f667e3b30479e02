import { expect, test } from 'vitest';
import { hook, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

const FORM = { ...skillBody('Fill in `my form.pdf`.'), 'skills/ship/my form.pdf': 'x' };
const LFS = 'filter=lfs diff=lfs merge=lfs -text';

test('a program that a hook runs', async () => {
  const files = {
    ...hook('"${CLAUDE_PLUGIN_ROOT}/tools/guard"'),
    'tools/guard': '#!/bin/sh\n',
    '.gitattributes': `tools/* ${LFS}\n`,
  };
  expect(await findingsOf(files)).toEqual([
    expect.stringMatching(
      /^hooks\/hooks.json:.* warning file-in-git-lfs: "tools\/guard" is in Git LFS, so users get only a pointer to it$/,
    ),
  ]);
});

test.each([
  [{ '.gitattributes': `\uFEFF*.pdf ${LFS}\r\n` }, true],
  [{ '.gitattributes': `/skills/ship/my[[:space:]]form.pdf -text filter=lfs\n` }, true],
  [{ 'skills/ship/.gitattributes': `"my form.pdf" ${LFS}\n` }, true],
  [{ '.gitattributes': `# *.pdf ${LFS}\n/*.pdf ${LFS}\nskills ${LFS}\n` }, false],
  [{ '.gitattributes': `*.pdf ${LFS}\nskills/** -filter\n` }, false],
  [{ '.gitattributes': `*.pdf ${LFS}\n`, 'skills/.gitattributes': '*.pdf !filter\n' }, false],
  [{ '.gitattributes': `m.pdf ${LFS}\n`, 'm.pdf': 'x' }, false],
])("a skill's file under %j", async (files, isFound) => {
  expect(await severitiesOf({ ...FORM, ...files })).toEqual(isFound ? ['warning file-in-git-lfs'] : []);
});
