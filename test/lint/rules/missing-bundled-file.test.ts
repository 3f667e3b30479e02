import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, PAGE } from '../../support/lint.ts';

test.each([
  [
    'a page to read',
    skillBody('**Reference:** See `references/vault.md`'),
    ['skills/ship/SKILL.md:4:21 warning missing-bundled-file: the file "references/vault.md" does not exist'],
  ],
  [
    'a script to run',
    skillBody('Run `scripts/tag.py` first.'),
    ['skills/ship/SKILL.md:4:6 warning missing-bundled-file: the file "scripts/tag.py" does not exist'],
  ],
  [
    'a path from the plugin root',
    skillBody('Use ${CLAUDE_PLUGIN_ROOT}/docs/style.md.'),
    [
      'skills/ship/SKILL.md:4:5 warning missing-bundled-file: the file "${CLAUDE_PLUGIN_ROOT}/docs/style.md" does not exist',
    ],
  ],
  [
    'a command in a shell block',
    skillBody('```bash\npython3 "${CLAUDE_SKILL_DIR}/tag.py"\n```'),
    ['skills/ship/SKILL.md:5:10 warning missing-bundled-file: the file "${CLAUDE_SKILL_DIR}/tag.py" does not exist'],
  ],
  [
    'letter case',
    { ...skillBody('The list is `references/list.md`.'), 'skills/ship/references/List.md': 'Go.\n' },
    ['skills/ship/SKILL.md:4:14 warning missing-bundled-file: the file "references/list.md" does not exist'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a file that the skill writes',
    skillBody('Save the notes to `references/notes.md`.\nThen read `references/notes.md`.'),
  ],
  ['an example', skillBody('For example, see `references/finance.md`.')],
  ['a negated path', skillBody('Do not run `scripts/old.sh`.')],
  ['a script of the project', skillBody("Run `scripts/test.sh` in the user's repository.")],
  [
    'a file of a sibling skill',
    {
      ...skillBody('See `references/rules.md` of the tag skill.'),
      'skills/tag/SKILL.md': PAGE,
      'skills/tag/references/rules.md': 'Go.\n',
    },
  ],
  ['a pattern', skillBody('Read `references/<name>.md` and ${CLAUDE_PLUGIN_ROOT}/docs/*.md.')],
  ['a sample of a hooks file', skillBody('```json\n{ "command": "${CLAUDE_PLUGIN_ROOT}/run.sh" }\n```')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
