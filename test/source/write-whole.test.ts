import { chmodSync, chownSync, linkSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeWhole } from '../../eval/source/write-whole.ts';
import { folder } from '../support/folder.ts';

const write = (root, path, text = 'new') => writeWhole(join(root, path), path, text);
const read = (root, path) => readFileSync(join(root, path), 'utf8');
const isWindows = process.platform === 'win32';

test('makes missing folders, takes the longest name, and leaves no other file', () => {
  const root = folder();
  const name = 'a'.repeat(255);
  write(root, `b/c/${name}`, 'café');
  expect([readdirSync(join(root, 'b/c')), read(root, `b/c/${name}`)]).toEqual([[name], 'café']);
});

test.skipIf(isWindows).each([0o600, 0o777, 0o444])('keeps the mode %i', (mode) => {
  const root = folder({ a: 'old' });
  chmodSync(join(root, 'a'), mode);
  write(root, 'a');
  expect([read(root, 'a'), statSync(join(root, 'a')).mode & 0o777]).toEqual(['new', mode]);
});

test.runIf(process.getuid?.() === 0)('keeps the owner', () => {
  const root = folder({ a: 'old' });
  chownSync(join(root, 'a'), 12, 34);
  write(root, 'a');
  expect(statSync(join(root, 'a'))).toMatchObject({ uid: 12, gid: 34 });
});

test.each([
  ['a file', { 'real/a': 'old' }],
  ['a file that is not there yet', {}],
])('keeps a chain of links to %s', (_, files) => {
  const root = folder({ ...files, first: '-> sub/second', 'sub/second': '-> ../real/a' });
  write(root, 'first');
  expect([readlinkSync(join(root, 'first')), read(root, 'real/a')]).toEqual([join('sub/second'), 'new']);
});

test('never writes in place, so a hard link keeps the old text', () => {
  const root = folder({ a: 'a longer text' });
  linkSync(join(root, 'a'), join(root, 'b'));
  write(root, 'a');
  expect([read(root, 'a'), read(root, 'b')]).toEqual(['new', 'a longer text']);
});

test.skipIf(isWindows).each([
  ['a', { 'a/b': '' }, 'it is a folder (EISDIR)'],
  ['a/b', { a: '' }, 'part of its path is not a folder (ENOTDIR)'],
  ['a', { a: '-> a' }, 'it is a link that leads back to itself (ELOOP)'],
])('names the file and the cause (%#)', (path, files, cause) => {
  const error = expect.objectContaining({ name: 'UsageError', message: `cannot write ${path}: ${cause}` });
  expect(() => write(folder(files), path)).toThrow(error);
});
