import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'an author as text',
    manifestWith({ author: 'Tools team' }),
    ['.claude-plugin/plugin.json:3:13 critical invalid-manifest: author must be an object, but is "Tools team"'],
  ],
  [
    'a numeric version',
    manifestWith({ version: 1 }),
    ['.claude-plugin/plugin.json:3:14 critical invalid-manifest: version must be a string, but is 1'],
  ],
  [
    'no name',
    { '.claude-plugin/plugin.json': {} },
    ['.claude-plugin/plugin.json:1:1 critical invalid-manifest: the top level lacks "name"'],
  ],
  [
    'a list at the top',
    { '.claude-plugin/plugin.json': [] },
    ['.claude-plugin/plugin.json:1:1 critical invalid-manifest: the top level must be an object, but is []'],
  ],
  [
    'a homepage that is no URL',
    manifestWith({ homepage: 'example.com' }),
    ['.claude-plugin/plugin.json:3:15 warning invalid-manifest: homepage must be a URL, but is "example.com"'],
  ],
  [
    'a repository as npm writes it',
    manifestWith({ repository: { url: 'https://example.com' } }),
    [
      '.claude-plugin/plugin.json:3:17 warning invalid-manifest: repository must be a string, but is {"url":"https://example.com"}',
    ],
  ],
  [
    'a bad option',
    manifestWith({ userConfig: { 'api-key': { type: 'text', title: 'Key', description: 'A key', secret: true } } }),
    [
      '.claude-plugin/plugin.json:4:5 critical invalid-manifest: userConfig key "api-key" is not an identifier',
      '.claude-plugin/plugin.json:5:15 critical invalid-manifest: userConfig.api-key.type must be "string", "number", "boolean", "directory" or "file", but is "text"',
      '.claude-plugin/plugin.json:8:7 critical invalid-manifest: userConfig.api-key has the unknown key "secret"',
    ],
  ],
  [
    'a default outside the options',
    manifestWith({
      userConfig: { tone: { type: 'string', title: 'T', description: 'D', options: ['dry'], default: 'wet' } },
    }),
    [
      '.claude-plugin/plugin.json:11:18 critical invalid-manifest: userConfig.tone.default is "wet", which is not among its options',
    ],
  ],
  [
    'a marketplace entry',
    marketplaceOf({ name: 'demo', source: './', keywords: 'a' }),
    ['.claude-plugin/marketplace.json:10:19 critical invalid-manifest: plugins[0].keywords must be a list, but is "a"'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

const withOption = (fields) =>
  manifestWith({ userConfig: { tone: { type: 'string', title: 'T', description: 'D', ...fields } } });

test.each([
  [
    withOption({ options: [1], required: true }),
    'critical invalid-manifest: userConfig.tone.options[0] must be a string',
  ],
  [withOption({ options: ['a'] }), 'critical invalid-manifest: userConfig.tone.options needs a "default"'],
  [withOption({ options: ['a', 'A'], default: 'a' }), 'critical invalid-manifest: userConfig.tone.options repeats'],
  [withOption({ options: ['a'], multiple: true }), 'critical invalid-manifest: userConfig.tone.options is only for'],
  [
    manifestWith({ engines: { 'claude-code': 'new' } }),
    'warning invalid-manifest: engines.claude-code must be a version',
  ],
  [withOption({ options: ['a'], sensitive: true }), 'critical invalid-manifest: userConfig.tone.options is only for'],
  [withOption({ options: ['a'], type: 'file' }), 'critical invalid-manifest: userConfig.tone.options is only for'],
  [manifestWith({ engines: { 'claude-code': 2 } }), 'warning invalid-manifest: engines.claude-code must be a version'],
])('%#: finds a value that the host refuses', async (files, finding) => {
  expect(await findingsOf(files)).toEqual([expect.stringContaining(finding)]);
});

test.each([
  ['options with a default', withOption({ options: ['a', 'b'], default: 'a' })],
  ['a range of versions', manifestWith({ engines: { 'claude-code': '>=2.1.0 <3', node: 'any' } })],
  ['a version that is not semver', manifestWith({ version: 'next' })],
  ['commands as a map', manifestWith({ commands: { hi: { content: 'Say hi.' } } })],
  ['options that are required', withOption({ options: ['a', 'b'], required: true })],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
