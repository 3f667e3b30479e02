import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, projectRoot } from './support/cli.ts';
import { folder } from './support/folder.ts';
import { lintPlugin } from './support/lint.ts';

const PAGES = ['README.md', ...readdirSync(join(projectRoot, 'docs')).map((name) => `docs/${name}`)];
const read = (page) => readFileSync(join(projectRoot, page), 'utf8');
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm'))].map(([, block]) => block);
const commandsIn = (language) =>
  PAGES.filter((page) => page !== 'docs/rules.md').flatMap((page) =>
    blocksOf(page, language).flatMap(
      (block) => block.match(/^skillgate\b[^#\n]*/gm)?.map((line) => [page, line.trim()]) ?? [],
    ),
  );
const argumentsOf = (line) =>
  [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]).slice(1);

/** A copy, since some commands write reports. */
function checkout() {
  const root = folder();
  for (const name of ['.claude-plugin', 'calibration', 'config.json', 'docs', 'evals', 'examples', 'plugin', 'rubrics'])
    cpSync(join(projectRoot, name), join(root, name), { recursive: true });
  return root;
}

test.each(commandsIn('sh'))('%s: `%s` passes', async (_, line) => {
  // These tests need no sandbox program, and the code that runs is our own plugin's.
  const unconfined = /cases (run|init)|--probe|--cases/.test(line) ? ['--no-sandbox'] : [];
  const { code, stderr } = await cli([...argumentsOf(line), ...unconfined], { cwd: checkout() });
  expect(code, stderr).toBe(0);
});

test.each(commandsIn('text'))('%s: `%s` uses only flags that exist', async (_, line) => {
  const words = argumentsOf(line);
  const { stdout } = await cli([...words.slice(0, 2).filter((word) => /^[a-z][a-z-]*$/.test(word)), '--help']);
  const known = stdout.match(/--[a-z-]+/g);
  expect(words.filter((word) => word.startsWith('--') && !known.includes(word.split('=')[0]))).toEqual([]);
});

test("the README's steps for adoption end with a pass", async () => {
  const cwd = folder({ 'skills/ship/SKILL.md': '---\ndescription: Ships #1\n---\n[a](a.md)\n' });
  const steps = blocksOf('README.md', 'text')
    .find((block) => block.includes('--update-known'))
    .match(/^skillgate[^#\n]*/gm);
  const codes = [];
  for (const step of steps) codes.push((await cli(argumentsOf(step), { cwd })).code);
  expect(codes).toEqual([2, 2, 0, 0, 0]);
});

test.each(['docs/cases.md', 'docs/hook-cases.md'])('the JSON Lines that %s shows are valid cases', async (page) => {
  const cwd = folder({ 'shown.jsonl': blocksOf(page, 'jsonl').join('') });
  const { code, stderr } = await cli(['cases', 'validate', 'shown.jsonl'], { cwd });
  expect(code, stderr).toBe(0);
});

test('the findings that the README opens with are worded as skillgate prints them', async () => {
  const hook = { type: 'command', command: 'bash "${CLAUDE_PLUGIN_ROOT}/hooks/gaurd.sh"' };
  const cwd = folder({
    'hooks/hooks.json': JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook] }] } }),
    'skills/ship/SKILL.md':
      '---\ndescription: Ships the fix for issue #12. Use when the user asks to release.\n---\nTag it.\n',
  });
  const findingsIn = (text) => text.match(/(?<=:\d+ )(CRITICAL|WARNING) .*/g).toSorted();
  expect(findingsIn((await cli([], { cwd })).stderr)).toEqual(findingsIn(blocksOf('README.md', 'text')[0]));
});

test('the config that the manual shows is valid', async () => {
  expect((await lintPlugin({ 'config.json': blocksOf('docs/configuration.md', 'json')[0] })).findings).toEqual([]);
});

test.each(PAGES)('the links of %s lead to files and headings', (page) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const prose = read(page).replace(/^(`{3,})[^]*?^\1$|`[^`\n]*`/gm, '');
  const dead = [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});
