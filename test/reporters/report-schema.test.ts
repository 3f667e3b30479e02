import Ajv from 'ajv/dist/2019.js';
import { expect, test } from 'vitest';
import reportSchema from '../../schemas/report.schema.json' with { type: 'json' };
import { brokenPlugin } from '../plugin/fixtures.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { everything } from './reports.ts';

/** The published schema lets fields be added. This copy does not, so a field that it fails to describe is an error. */
const { $schema: _draft, ...closed } = JSON.parse(JSON.stringify(reportSchema), (key, node) =>
  node?.type === 'object' && node.properties && key !== 'judgeRun' ? { ...node, unevaluatedProperties: false } : node,
);
const validate = new Ajv({ allowUnionTypes: true }).compile(closed);
const problemsOf = (report) => (validate(JSON.parse(JSON.stringify(report))) ? [] : validate.errors);

test('the schema describes every section', () => {
  expect(problemsOf(everything())).toEqual([]);
});

test('a wrong or undescribed field is caught', () => {
  const report = everything();
  expect(problemsOf({ ...report, tier2: { ...report.tier2, mode: 'other' } })).not.toEqual([]);
  expect(problemsOf({ ...report, tier2: { ...report.tier2, extra: 1 } })).not.toEqual([]);
});

test.each([['', 'tier1']])('the real report of "skillgate %s" fits', async (line, section) => {
  const { report } = await cli([...line.split(' ').filter(Boolean), '--format', 'json'], { cwd: folder(brokenPlugin) });
  expect(report).toHaveProperty(section);
  expect(problemsOf(report)).toEqual([]);
});
