import Ajv from 'ajv/dist/2019.js';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reporters } from '../../eval/reporters/registry.ts';
import reportSchema from '../../schemas/report.schema.json' with { type: 'json' };
import { brokenPlugin, under } from '../plugin/fixtures.ts';
import { judged, setFiles } from '../support/judge.ts';
import { everything } from './reports.ts';

/** The published schema lets fields be added. This copy does not, so a field that it fails to describe is an error. */
const { $schema: _draft, ...closed } = JSON.parse(JSON.stringify(reportSchema), (key, node) =>
  node?.type === 'object' && node.properties && key !== 'judgeRun' && key !== 'caseRun'
    ? { ...node, unevaluatedProperties: false }
    : node,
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

test('real reports fit the schema, and every format renders them', async () => {
  const { root, judge, run } = await judged({
    ...under('plugin', brokenPlugin),
    ...setFiles(2, 3),
    'plugin/agents/a.md': '---\ndescription: Fixes bug #1\n---\n',
  });
  const expectFit = async (line, sections, options) => {
    const formats = Object.keys(reporters).map((format) => `--format ${format}=out/${format}`);
    await run([line, ...formats].join(' '), options);
    const written = (format) => readFileSync(join(root, 'out', format), 'utf8');
    const report = JSON.parse(written('json'));
    expect(Object.keys(report), line).toEqual(['version', 'exitCode', ...sections]);
    expect(problemsOf(report), line).toEqual([]);
    for (const format of Object.keys(reporters)) expect(written(format), line).not.toMatch(/undefined|NaN|\[object/);
  };
  await expectFit('--fix --dry-run', ['tier1']);
  await expectFit('--all --dry-run', ['tier1', 'release', 'tier2']);
  await expectFit('--all --rubric absent', ['tier1', 'release', 'errors']);
  await expectFit('--tier 2', ['tier2'], { env: { ANTHROPIC_API_KEY: '' } });
  await expectFit('judge record --calls 1', ['record']);
  await expectFit('judge accept --calls 1 --model sonnet', ['accept']);
  await expectFit('judge stress --samples 2', ['stress']);
  await expectFit('judge score calibration/r01/good/g1.score-4.0.md --rubric r01', ['score']);
  judge.answer = ({ name, worth }) => (name.startsWith('r02-b') ? { text: 'no JSON' } : worth - 1);
  await expectFit('--tier 2', ['tier2']);
  await expectFit('judge calibrate', ['calibration']);
  await expectFit('judge new fresh', ['scaffold']);
});
