import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RULES } from '../../eval/lint/rules/index.ts';
import { projectRoot } from '../support/cli.ts';
import { linesOf, lintPlugin } from '../support/lint.ts';
import { probePlugin } from '../support/probe.ts';
import { checkExample } from '../support/release.ts';

test('rule ids are unique and in kebab case', () => {
  const ids = RULES.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z]+(-[a-z]+)+$/.test(id))).toEqual([]);
});

/** How the examples of a stage's rules are run. Each gives that stage's part of the report. */
const STAGES = { probe: (files) => probePlugin(files), release: checkExample };

const check = (rule, files) => (rule.stage ? STAGES[rule.stage](files, rule) : lintPlugin(files));

describe.each(RULES.map((rule) => [rule.id, rule]))('%s', (id, rule) => {
  test('finds its bad example, at its own severity, and marks some text or else the whole file', async () => {
    const { findings } = await check(rule, rule.bad);
    expect(findings).toContainEqual(expect.objectContaining({ rule: id, severity: rule.severity }));
    const isSound = ({ line, column, endLine, endColumn, excerpt }) =>
      endLine > line || (endLine === line && endColumn > column) || (!excerpt && endLine + endColumn === 2);
    expect(findings.filter((finding) => !isSound(finding))).toEqual([]);
  });

  test('has a good example that is clean', async () => {
    expect(linesOf(await check(rule, rule.good))).toEqual([]);
  });

  test('has a test file of its name', () => {
    expect(existsSync(join(projectRoot, 'test/lint/rules', `${id}.test.ts`))).toBe(true);
  });
});
