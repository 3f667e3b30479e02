import { describe, expect, it } from 'vitest';
import { briefFindingsOf, documents } from '../../support/programs.ts';

const findingsWith = (name, code, modules) =>
  briefFindingsOf({
    ...documents(name, code),
    ...Object.fromEntries(Object.entries(modules).map(([path, text]) => [`skills/ship/scripts/${path}`, text])),
  });
const METHOD = 'class A:\n    def scrub(self):\n        pass\n';

describe('missing-export', () => {
  it.each([
    ['tool.py', 'from words import A, scrub', 'words.py', METHOD, 'critical'],
    ['tool.py', 'from words import scrub', 'words/__init__.py', METHOD, 'critical'],
    ['tool.py', 'from scrub import scrub', 'scrub.py', METHOD, 'critical'],
    ['tool.py', 'def a(): from words import scrub', 'words.py', METHOD, 'warning'],
    ['tool.py', 'import sys; sys.path.append("lib"); from words import scrub', 'lib/words.py', METHOD, 'warning'],
    ['tool.mjs', 'import { scrub } from "./words.mjs";', 'words.mjs', 'export default 1;', 'critical'],
  ])('finds %s: %s', async (name, code, path, text, severity) => {
    expect(await findingsWith(name, code, { [path]: text })).toEqual([
      `skills/ship/scripts/${name}:1 ${severity} the script imports "scrub", which "skills/ship/scripts/${path}" does not have`,
    ]);
  });

  it.each([
    ['tool.py', 'from words import scrub', { 'words.py': 'from os.path import *' }],
    ['tool.py', 'from words import scrub', { 'words.py': 'def __getattr__(name): pass' }],
    ['tool.py', 'from words import scrub', { 'words/__init__.py': '', 'words/scrub.py': '' }],
    ['tool.py', 'from words.words import A', { 'words/__init__.py': '', 'words/words.py': METHOD }],
    ['tool.py', 'try:\n    from words import scrub\nexcept ImportError:\n    pass', { 'words.py': '' }],
    ['tool.py', '# pip install python-pptx\nfrom pptx import Presentation', { 'checks/pptx.py': METHOD }],
    ['tool.mjs', 'import { a } from "./b.mjs";', { 'b.mjs': 'export * from "node:os";' }],
    ['tool.mjs', 'import { a } from "./b.mjs";', { 'b.mjs': 'export { EOL as a } from "node:os";' }],
    ['tool.mjs', 'import { a } from "./b.cjs";', { 'b.cjs': 'exports.a = 1;' }],
  ])('passes %s: %j %j', async (name, code, modules) => {
    expect(await findingsWith(name, code, modules)).toEqual([]);
  });
});
