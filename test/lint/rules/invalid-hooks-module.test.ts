import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

const moduleOf = (code, name = 'a.ts') => ({
  'hooks/hooks.json': { modules: [`./${name}`] },
  [`hooks/${name}`]: code,
  'hooks/b.ts': 'export const register = 1',
});
const NO_REGISTER = 'critical invalid-hooks-module: the hooks module exports no "register" of its own';

test.each([
  [moduleOf('export function setup() {}'), `hooks/a.ts:1:1 ${NO_REGISTER}`],
  [moduleOf('export default { register() {} }'), `hooks/a.ts:1:1 ${NO_REGISTER}`],
  [moduleOf('export { register } from "./b.ts"'), `hooks/a.ts:1:1 ${NO_REGISTER}`],
  [moduleOf('exports.register = () => {}', 'a.js'), `hooks/a.js:1:1 ${NO_REGISTER}`],
  [
    moduleOf('import "node:fs"; export function register() {}'),
    'hooks/a.ts:1:8 critical invalid-hooks-module: a hooks module cannot import "node:fs"',
  ],
  [
    moduleOf('export const register = (on => {', 'a.js'),
    'hooks/a.js:1:33 critical script-syntax-error: syntax error: unexpected token',
  ],
  [
    moduleOf('import "./c"; export function register() {}'),
    'hooks/a.ts:1:8 critical missing-import: the script loads "./c", which does not exist',
  ],
])('finds %#', async (files, expected) => {
  expect(await findingsOf(files)).toEqual([expected]);
});

test.each([
  'import type { Register } from "claude-code"; export const register: Register = (on) => {}',
  'import "./b"; function start() {} export { start as register }',
  'export function register() { try { require("node:fs") } catch {} }',
])('allows %s', async (code) => {
  expect(await findingsOf(moduleOf(code))).toEqual([]);
});
