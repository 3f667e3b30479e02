import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { manifestWith, marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a slip',
    manifestWith({ mcpServer: {} }),
    ['.claude-plugin/plugin.json:3:3 warning ignored-manifest-field: Claude Code ignores the field "mcpServer" here'],
  ],
  [
    'a field of the entry',
    manifestWith({ category: 'tools' }),
    ['.claude-plugin/plugin.json:3:3 info ignored-manifest-field: Claude Code ignores the field "category" here'],
  ],
  [
    'metadata that is no object',
    manifestWith({ metadata: 'x' }),
    ['.claude-plugin/plugin.json:3:15 warning ignored-manifest-field: "metadata" is ignored, as it is not an object'],
  ],
  [
    'monitors at the top',
    manifestWith({ monitors: [] }),
    [
      '.claude-plugin/plugin.json:3:3 warning ignored-manifest-field: "monitors" at the top level will stop loading in a later release of Claude Code',
    ],
  ],
  [
    'in an entry',
    marketplaceOf({ name: 'demo', source: './', tag: [] }),
    ['.claude-plugin/marketplace.json:10:7 info ignored-manifest-field: Claude Code ignores the field "tag" here'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'fields for the plugin directory',
    manifestWith({ icon: './icon.png', supportUrl: 'https://example.com', engines: {} }),
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a field that only describes the marketplace is INFO in its metadata too', async () => {
  const plugins = [{ name: 'demo', source: './' }];
  const market = { name: 'tools', owner: { name: 'a' }, metadata: { license: 'MIT', root: '.' }, plugins };
  expect(await findingsOf({ '.claude-plugin/marketplace.json': market })).toEqual([
    expect.stringMatching(/info ignored-manifest-field: .*"license"/),
    expect.stringMatching(/warning ignored-manifest-field: .*"root"/),
  ]);
});

test.each([
  ['category', 'info'],
  ['optional_dependencies', 'warning'],
  ['strict', 'warning'],
  ['mcp_servers', 'warning'],
])('the field %s is %s', async (key, severity) => {
  const files = { [SKILL]: described(''), '.claude-plugin/plugin.json': { name: 'demo', [key]: 'x' } };
  expect(await severitiesOf(files)).toEqual([`${severity} ignored-manifest-field`]);
});

test.each([
  [{ network: { hosts: ['localhost'] }, optionalDependencies: ['notes'] }, []],
  [{ network: ['localhost'] }, ['warning ignored-manifest-field']],
  [{ optionalDependencies: { notes: '1' } }, ['warning ignored-manifest-field']],
])('%j', async (fields, expected) => {
  expect(await severitiesOf(manifestWith(fields))).toEqual(expected);
});
