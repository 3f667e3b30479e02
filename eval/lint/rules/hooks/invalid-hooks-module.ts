import { quote } from '../../../core/text.ts';
import { locate, topOf } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';

const moduleOf = (code: string) => ({ 'hooks/hooks.json': { modules: ['./guard.js'] }, 'hooks/guard.js': `${code}\n` });

export const invalidHooksModule: Rule = {
  id: 'invalid-hooks-module',
  severity: 'critical',
  why: 'Claude Code loads a hooks module only when the file itself exports `register`, and imports nothing but its own files and "claude-code". Otherwise none of its hooks run, and no error is shown.',
  bad: moduleOf('export default function (on) {}'),
  good: moduleOf('export function register(on) {}'),
  *check({ programs }) {
    for (const { path, file, javascript, starts } of programs.scripts) {
      if (!file || !javascript || !starts.some(({ access }) => access === 'module')) continue;
      if (!javascript.exports.includes('register')) {
        yield {
          at: topOf(path),
          message: 'the hooks module exports no "register" of its own',
          help: 'write "export function register(on) { … }" in this file',
        };
      }
      for (const { specifier, offset, optional } of javascript.imports) {
        if (optional || /^(\.|claude-code(\/|$))/.test(specifier)) continue;
        yield {
          at: locate(file, offset),
          message: `a hooks module cannot import ${quote(specifier)}`,
          help: 'use a "command" hook for code that needs packages or Node',
        };
      }
    }
  },
};
