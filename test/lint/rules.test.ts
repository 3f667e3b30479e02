import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RULES } from '../../eval/lint/rules/index.ts';
import { projectRoot } from '../support/cli.ts';
import { findingsOf, lintPlugin } from '../support/lint.ts';

test('rule ids are unique and in kebab case', () => {
  const ids = RULES.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z]+(-[a-z]+)+$/.test(id))).toEqual([]);
});

describe.each(RULES.map((rule) => [rule.id, rule]))('%s', (id, rule) => {
  test('finds its bad example, at its own severity, and marks some text or else the whole file', async () => {
    const { findings } = await lintPlugin(rule.bad);
    expect(findings).toContainEqual(expect.objectContaining({ rule: id, severity: rule.severity }));
    const isSound = ({ line, column, endLine, endColumn, excerpt }) =>
      endLine > line || (endLine === line && endColumn > column) || (!excerpt && endLine + endColumn === 2);
    expect(findings.filter((finding) => !isSound(finding))).toEqual([]);
  });

  test('has a good example that is clean', async () => {
    expect(await findingsOf(rule.good)).toEqual([]);
  });

  test('has a test file of its name', () => {
    expect(existsSync(join(projectRoot, 'test/lint/rules', `${id}.test.ts`))).toBe(true);
  });
});
