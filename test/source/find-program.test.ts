import { ChildProcess } from 'node:child_process';
import { delimiter, dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findPrograms } from '../../eval/source/find-program.ts';
import { GitTrees } from '../../eval/source/git-tree.ts';
import { PythonParser } from '../../eval/source/scripts/python.ts';
import { folder } from '../support/folder.ts';

test.skipIf(process.platform === 'win32')("below the working folder, only a project's programs are distrusted", () => {
  const places = ['', '.venv/bin', 'app/node_modules/.bin', 'plugin/bin', '.pyenv/shims', 'usr/bin'];
  const home = folder(Object.fromEntries(places.map((place) => [join(place, 'tool'), '#!/bin/sh\n'])));
  const PATH = places.map((place) => join(home, place)).join(delimiter);
  const found = [...findPrograms('tool', { PATH }, join(home, 'plugin'), home)];
  expect(found.map((program) => relative(home, dirname(program)))).toEqual(['.pyenv/shims', 'usr/bin']);
});

test.each([
  [
    'python3',
    (env, root) => {
      const parser = new PythonParser(env, root);
      parser.start();
      return parser;
    },
  ],
  ['git', (env, root) => new GitTrees(root, env)],
])('closing at once sends no signal, when %s is on the PATH but cannot start', (name, open) => {
  const kill = vi.spyOn(ChildProcess.prototype, 'kill').mockReturnValue(true);
  onTestFinished(() => kill.mockRestore());
  open({ PATH: folder({ [name]: '#!/no/such/interpreter\n' }) }, folder()).close();
  expect(kill).not.toHaveBeenCalled();
});
