import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { pluginFolder } from '../support/lint.ts';

const skillsWithTools = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `skills/s${i}/SKILL.md`,
      `---\ndescription: Does the job number ${i}.\ntools: Read\n---\nGo.\n`,
    ]),
  );

async function printed(args, count = 5) {
  const { stdout, stderr } = await cli(args.split(' '), { cwd: pluginFolder(skillsWithTools(count)) });
  return stdout || stderr;
}
const countOfMessages = (text) => text.split('is not a field of skills').length - 1;

test.each(['--format json', '--format sarif', '--format github', '--verbose', '--format markdown --verbose'])(
  '%s has a finding for each place',
  async (args) => {
    expect(countOfMessages(await printed(args))).toBe(5);
  },
);

test.each([
  [
    'console',
    '2 more WARNING [unknown-field]; --verbose lists them\n  skills/s3/SKILL.md:3:1\n  skills/s4/SKILL.md:3:1',
  ],
  ['markdown', '| WARNING | unknown-field | 2 more places: skills/s3/SKILL.md:3:1, skills/s4/SKILL.md:3:1 |'],
])('%s shows three of five, and counts all', async (format, group) => {
  const text = await printed(`--format ${format}`);
  expect([countOfMessages(text), text, text]).toEqual([
    3,
    expect.stringContaining(group),
    expect.stringContaining('5 WARNING'),
  ]);
  expect(countOfMessages(await printed(`--format ${format}`, 4))).toBe(4);
});

test('the page keeps the repeats in a closed box, each with its file', async () => {
  const [open, closed] = (await printed('--format html')).split('<details class="card file">');
  expect([countOfMessages(open), countOfMessages(closed), closed]).toEqual([
    3,
    2,
    expect.stringContaining('skills/s4/SKILL.md'),
  ]);
});

test.each(['console', 'markdown', 'html', 'sarif', 'junit', 'github', 'json'])(
  '%s gives the reason of a doubt',
  async (format) => {
    const cwd = pluginFolder({ 'skills/a/SKILL.md': '---\ndescription: Tags a release.\nteam: web\n---\nGo.\n' });
    const { stdout, stderr } = await cli(['--verbose', '--format', format], { cwd });
    expect(stdout || stderr).toContain('another program may read it');
  },
);
