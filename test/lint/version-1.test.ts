// The first release took this config, and wrote these known findings for these plugins. Never write them again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { projectRoot } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { lintFolder } from '../support/lint.ts';

const fixture = (name) => readFileSync(join(projectRoot, 'test/fixtures/v1', name), 'utf8');
const KNOWN = '.skillgate-known.json';

test('a config with every key of version 1 opens whole', () => {
  const config = fixture('config.json');
  expect(openWorkspace(folder({ 'config.json': config })).config).toEqual(JSON.parse(config));
});

test('each known finding of version 1 still excuses its finding', async () => {
  const root = folder({ ...JSON.parse(fixture('known-plugins.json')), 'config.json': fixture('config.json') });
  const { findings: entries } = JSON.parse(fixture(KNOWN));
  const kindOf = ({ rule, file }) => `${rule} ${file}`;
  const stored = new Set(entries.map(kindOf));
  // A later rule may find more in these plugins.
  const storedKindsIn = ({ findings }) => findings.map(kindOf).filter((kind) => stored.has(kind));

  expect(storedKindsIn(await lintFolder(root)).sort()).toEqual(entries.map(kindOf).sort());
  const report = await lintFolder(writeFiles(root, { [KNOWN]: fixture(KNOWN) }));
  expect([storedKindsIn(report), report.known, report.notes]).toEqual([[], entries.length, []]);
});
