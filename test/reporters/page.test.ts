import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { STYLES } from '../../eval/reporters/html/styles.ts';
import { OUTCOMES } from '../../eval/reporters/section.ts';
import { assembleReport } from '../../eval/core/report.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { drift, finding, lint, render, sample, warning } from './reports.ts';

const page = (findings, overrides, options) =>
  render('html', assembleReport({ tier1: lint(findings, overrides) }), options);
const textOf = (markup) =>
  markup
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
const panel = (markup, title) =>
  markup
    .split(`<h3>${title}</h3>`)[1]
    .split('</ul>')[0]
    .match(/<li>.*?<\/li>/gs)
    .map(textOf);
const plugin = (name, path = name) => ({ name, folder: path, checked: { skills: 2, mcpServers: 1 } });

test('each plugin has its parts and its own findings, worst first', async () => {
  const plugins = [plugin('a'), plugin('ab'), { ...plugin('inner', 'a/in'), version: '1.2.0' }, plugin('twin', 'ab')];
  const findings = [
    warning({ file: 'a/x.md' }),
    warning({ file: 'a/y.md' }),
    finding({ file: 'a/in/x.md' }),
    warning(),
  ];
  expect(panel(await page(findings, { plugins }), 'Plugins')).toEqual([
    'inner 1.2.0 2 skills, 1 MCP server 1 CRITICAL',
    'a 2 skills, 1 MCP server 2 WARNING',
    'Outside the plugins 1 WARNING',
    'In one folder, so counted together: ab 2 skills, 1 MCP server twin 2 skills, 1 MCP server NO FINDINGS',
  ]);
});

test('a plugin at the root holds every finding', async () => {
  expect(panel(await page([finding(), warning()], { plugins: [plugin('a', '.')] }), 'Plugins')).toEqual([
    'a 2 skills, 1 MCP server 1 CRITICAL 1 WARNING',
  ]);
});

test("a rule's text stands once, with its code as code, and each finding links to it", async () => {
  const rules = { 'long-description': { severity: 'warning', why: 'Use `<a>` or ``!`b` c``.' } };
  const markup = await page([warning(), warning({ message: 'kept `as written`' })], { rules });
  expect(markup.split('Use <code>&lt;a&gt;</code> or <code>!`b` c</code>.')).toHaveLength(2);
  expect(markup.match(/\w+="#?tier1-long-description"/g)).toEqual([
    'id="tier1-long-description"',
    'href="#tier1-long-description"',
    'href="#tier1-long-description"',
  ]);
  expect(markup).toContain('kept `as written`');
});

test.each([
  [{ endColumn: 19 }, 'Ships'],
  [{ endLine: 5, endColumn: 1 }, 'Ships a release'],
])('a finding that ends at %j marks "%s"', async (end, marked) => {
  expect(await page([warning(end)])).toContain(`description: <mark>${marked}</mark>`);
});

test.each([
  ['shop', { marketplace: 'shop', plugins: [plugin('a')] }],
  ['a', { plugins: [plugin('a')] }],
  ['checkout', { plugins: [plugin('a'), plugin('b')] }],
])('the project can be named "%s"', async (name, overrides) => {
  expect(await page([], overrides, { checkout: { folder: 'checkout' } })).toContain(
    `<title>${name} · skillgate: Passed<`,
  );
});

test('the command gives the commit of the root, when it has one', async () => {
  const cwd = folder({ 'a.txt': 'text' });
  const env = { PATH: process.env.PATH };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=n', '-c', 'user.email=n@example.com', ...args], {
      cwd,
      env,
      stdio: 'pipe',
    }).toString();
  const heading = async () =>
    textOf(
      /<p class="project">(.*?)<\/p>/s.exec((await cli(['scan-pii', '.', '--format', 'html'], { cwd, env })).stdout)[1],
    );
  git('init');
  expect(await heading()).toBe(basename(cwd));
  git('commit', '--allow-empty', '-m', 'Start');
  expect(await heading()).toBe(`${basename(cwd)} at ${git('rev-parse', 'HEAD').slice(0, 12)}`);
});

test('samples on another scale get a plot of their own, with its axes and band', async () => {
  const binary = sample('b', { scale: { low: 0, high: 1 }, tolerance: 0.25, expected: 1, score: 1 });
  const markup = await render('html', assembleReport({ tier2: drift([sample('a'), binary]) }));
  const plots = markup.match(/<svg.*?<\/figure>/gs).map((plot) => textOf(plot.replace(/<title>.*?<\/title>/g, '')));
  expect(plots).toEqual([
    expect.stringMatching(/^1 1 2 2 3 3 4 4 5 5 Expected.*±0\.5/),
    expect.stringMatching(/^0 0 1 1 Expected.*±0\.25/),
  ]);
});

test('each outcome has a colour of its own, so that none takes the red of a failed page', () => {
  const coloured = STYLES.match(/^.*\{ --tone:/gm)
    .join(' ')
    .match(/[\w-]+/g);
  expect(coloured).toEqual(expect.arrayContaining(Object.keys(OUTCOMES)));
});
