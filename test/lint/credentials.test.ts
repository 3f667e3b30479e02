import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redactorOf } from '../../eval/core/credentials.ts';
import { skill } from '../../eval/lint/examples.ts';
import { reporters } from '../../eval/reporters/registry.ts';
import { cli } from '../support/cli.ts';
import { lintPlugin, pluginFolder } from '../support/lint.ts';

const TOKEN = 'Zq7Kw2Vx9Jb4Qm1Zk8Wj3Xv6Qz5Kj0Wq';
const STARS = '*'.repeat(TOKEN.length);

/** Each run of four of the token's characters that the text shows. */
const leaksIn = (text) =>
  Array.from(TOKEN.slice(3), (_, i) => TOKEN.slice(i, i + 4)).filter((run) => text.includes(run));

const oneLine = (padding = '') =>
  JSON.stringify({ db: { command: 'db', env: { API_TOKEN: TOKEN, PAD: padding }, comand: 1, args: 2 } });

test.each(Object.keys(reporters))('the %s format shows no token of a one-line .mcp.json', async (format) => {
  const { stdout, stderr } = await cli(['--verbose', '--format', format], {
    cwd: pluginFolder({ '.mcp.json': oneLine() }),
  });
  expect(stdout + stderr).toContain('invalid-mcp-server');
  expect(leaksIn(stdout + stderr)).toEqual([]);
});

test.each([
  ['its rule is off', { '.mcp.json': oneLine(), 'config.json': { rules: { 'literal-credential': 'off' } } }],
  ['the file does not parse', { '.mcp.json': `${oneLine().slice(0, -1)},}` }],
  ['a message quotes it', { '.mcp.json': { db: { command: 'db', args: `--token ${TOKEN}` } } }],
])('a token is hidden when %s', async (_, files) => {
  const root = pluginFolder(files);
  const { stdout } = await cli(['--format', 'json'], { cwd: root });
  await cli(['--update-known'], { cwd: root });
  expect(stdout).toContain(STARS);
  expect(leaksIn(stdout + readFileSync(join(root, '.skillgate-known.json'), 'utf8'))).toEqual([]);
});

test('a token is hidden wherever the edge of an excerpt cuts it', async () => {
  for (let length = 80; length < 124; length += 3) {
    const { findings } = await lintPlugin({ '.mcp.json': oneLine('-'.repeat(length)) });
    expect(leaksIn(JSON.stringify(findings))).toEqual([]);
  }
});

test('a diff and a kept fix show no token, and the fixed file keeps it', async () => {
  const root = pluginFolder(skill(`description: Uses token: ${TOKEN}`));
  const { report, stdout } = await cli(['--fix', '--dry-run', '--format', 'json'], { cwd: root });
  expect(leaksIn(stdout)).toEqual([]);
  expect(report.tier1.findings.map(({ fixable, fix }) => [fixable, fix])).toEqual([[true, undefined]]);
  expect(report.tier1.fixes[0].diff).toContain(`+description: "Uses token: ${STARS}"`);
  await cli(['--fix'], { cwd: root });
  expect(readFileSync(join(root, 'skills/ship/SKILL.md'), 'utf8')).toContain(`"Uses token: ${TOKEN}"`);
});

test.each([
  '"Authorization": "Bearer @"',
  '"X-Api-Key (live)":\n  "@"',
  'password: >\n  @',
  'export GITHUB_TOKEN=@',
  '"args": ["--api-key", "@"]',
  'curl -H \\"Bearer @\\"',
  'https://example.com/mcp?api_key=@&a=1',
])('hides the credential in %j', (form) => {
  const text = form.replace('@', TOKEN);
  expect(redactorOf(text)(text)).toBe(form.replace('@', STARS));
});

test.each([
  [`use ghp_${TOKEN}`, `use ****${STARS}`],
  [`postgres://me:${TOKEN}@db/main`, `postgres://me:${STARS}@db/main`],
  [`SECRET=a/${TOKEN}+`, `SECRET=**${STARS}*`],
])('hides the credential in %j', (text, hidden) => {
  expect(redactorOf(text)(text)).toBe(hidden);
});

test.each([
  '"token_file": "config/tokens/2024-service-account.json"',
  '"API_KEY": "your-key-goes-here-1234567"',
  '"API_KEY": "${user_config.api_key_2024_live}"',
  `"commit": "${TOKEN}"`,
  'postgres://me:${PASSWORD_1}@db/main',
])('leaves %j as it is', (text) => {
  expect(redactorOf(text)(text)).toBe(text);
});

test.each(['get_the_value_from_the_vault', '12345678901234567890123'])('%s is no credential', (value) => {
  expect(redactorOf(`token = "${value}"`)(value)).toBe(value);
});
