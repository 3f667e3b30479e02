import { delimiter, dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findPrograms } from '../../eval/source/find-program.ts';
import { folder } from '../support/folder.ts';

test.skipIf(process.platform === 'win32')("below the working folder, only a project's programs are distrusted", () => {
  const places = ['', '.venv/bin', 'app/node_modules/.bin', 'plugin/bin', '.pyenv/shims', 'usr/bin'];
  const home = folder(Object.fromEntries(places.map((place) => [join(place, 'tool'), '#!/bin/sh\n'])));
  const PATH = places.map((place) => join(home, place)).join(delimiter);
  const found = [...findPrograms('tool', { PATH }, join(home, 'plugin'), home)];
  expect(found.map((program) => relative(home, dirname(program)))).toEqual(['.pyenv/shims', 'usr/bin']);
});
