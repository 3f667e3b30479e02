import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a missing page',
    skillBody('See [the guide](references/guide.md#tone).'),
    ['skills/ship/SKILL.md:4:17 warning broken-link: the linked file "references/guide.md" does not exist'],
  ],
  [
    'letter case',
    { ...skillBody('See [the guide](docs/guide.md).'), 'skills/ship/Docs/Guide.md': 'Go.\n' },
    ['skills/ship/SKILL.md:4:17 warning broken-link: the linked file "docs/guide.md" does not exist'],
  ],
  [
    'a definition and an image',
    skillBody('![flow](<flow chart.png>)\n\n[guide]: ./guide.md'),
    [
      'skills/ship/SKILL.md:4:10 info broken-link: the linked file "flow chart.png" does not exist',
      'skills/ship/SKILL.md:6:10 warning broken-link: the linked file "./guide.md" does not exist',
    ],
  ],
  [
    'on a page that the skill links to',
    { ...skillBody('See [the guide](guide.md).'), 'skills/ship/guide.md': '[Next](next.md)\n' },
    ['skills/ship/guide.md:1:8 warning broken-link: the linked file "next.md" does not exist'],
  ],
  [
    'in a command',
    { 'commands/go.md': `${PAGE}Follow [it](../docs/guide.md)\n` },
    ['commands/go.md:5:13 warning broken-link: the linked file "../docs/guide.md" does not exist'],
  ],
  [
    'a plain path in a command, which may be a file of the user',
    { 'commands/go.md': `${PAGE}[Guide](CONTRIBUTING.md)\n` },
    ['commands/go.md:5:9 info broken-link: the linked file "CONTRIBUTING.md" does not exist'],
  ],
  [
    'a name with no extension, in a folder that is there',
    { ...skillBody('[a](docs/guide)'), 'skills/ship/docs/guide.md': 'Go.\n' },
    ['skills/ship/SKILL.md:4:5 warning broken-link: the linked file "docs/guide" does not exist'],
  ],
  [
    'after a list item that leaves its fence open',
    skillBody('- Run:\n  ```sh\n  make\n\n[a](a.md)'),
    ['skills/ship/SKILL.md:8:5 warning broken-link: the linked file "a.md" does not exist'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'an encoded path, an anchor and a URL',
    { ...skillBody('[a](my%20guide.md) [b](#top) [c](https://example.com/a.md)'), 'skills/ship/my guide.md': 'Go.\n' },
  ],
  [
    'links in code and comments',
    skillBody('`[a](a.md)` <!-- [b](b.md) -->\n\n````md\n```\n[c](c.md)\n```\n````\n\n    [d](d.md)'),
  ],
  ['blanks to fill in', skillBody('[a](url) [b]({path}.md) [c](path/to/file.md)')],
  ['text that only looks like a link', skillBody('Call rows[0\\](a.md).')],
  ["a template's own links", { ...skillBody('[a](template.md)'), 'skills/ship/template.md': '[b](gone.md)' }],
  ['a folder with the name of a page', { ...skillBody('[a](guide.md)'), 'skills/ship/guide.md/a.txt': '' }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [skillBody('[a](CONTRIBUTING.md)'), 'info'],
  [skillBody('[a](docs/a.md)'), 'warning'],
  [{ ...skillBody('[a](a.md)'), 'skills/ship/a.md': '[b](docs/b.md)' }, 'info'],
  [skillBody('See [`references/a.md`](references/a.md).'), 'warning'],
])('%j has one %s', async (files, severity) => {
  expect((await lintPlugin(files)).findings).toMatchObject([{ rule: 'broken-link', severity }]);
});

test('a plain path in a command is its own when only the letter case differs', async () => {
  const { findings } = await lintPlugin({ 'commands/go.md': '[a](Notes.txt)', 'commands/notes.txt': '' });
  expect(findings).toMatchObject([{ rule: 'broken-link', severity: 'warning' }]);
});

test.each([
  ['../specs/FEATURE-ID.md', 'info'],
  ['./adr-NNNN.md', 'info'],
  ['pages/filename.md', 'info'],
  ['./PLANNING.md', 'warning'],
])('a link to %s is %s', async (path, severity) => {
  expect(await severitiesOf({ [SKILL]: described('', `See [it](${path}).`) })).toEqual([`${severity} broken-link`]);
});

test.each([
  ['skill-reviewer', 'info'],
  ['ship', 'warning'],
])('a link on a further page of %s is %s', async (name, severity) => {
  const files = {
    [`skills/${name}/SKILL.md`]: described('', 'See [it](guide.md).'),
    [`skills/${name}/guide.md`]: 'See [forms](./forms.md).\n',
  };
  expect(await severitiesOf(files)).toEqual([`${severity} broken-link`]);
});

test.each([
  ['## See also\n\n- [Tag](../tag/SKILL.md)', 'warning'],
  ['Read these first:\n\n- [Tag](../tag/SKILL.md)', 'warning'],
  ['Use [Tag](../tag/SKILL.md) (planned).', 'info'],
  ['## See also\n\n- [Tag](tag.md)', 'warning'],
])('a link to another skill or page: %j is %s', async (text, severity) => {
  const files = { [SKILL]: described('', text) };
  expect(await severitiesOf(files)).toEqual([`${severity} broken-link`]);
});

test("a link in a skill's notes for authors is INFO", async () => {
  const files = { ...skillBody('[a](README.md)'), 'skills/ship/README.md': 'Read [b](gone.md).' };
  expect(await severitiesOf(files)).toEqual(['info broken-link']);
});
