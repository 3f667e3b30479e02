import { expect, test } from 'vitest';
import { hookScript } from '../../../eval/lint/rules/programs/examples.ts';
import { PAGE, severitiesOf } from '../../support/lint.ts';
import { briefFindingsOf, projectHook } from '../../support/programs.ts';
import { marketplaceOf } from '../../../eval/lint/examples.ts';

const bash = (text) => hookScript('bash', 'a.sh', text);
const python = (text, program = 'python3') => hookScript(program, 'a.py', text);
const BASH = 'needs bash 4, and a stock macOS has bash 3.2';
const GNU = 'needs the GNU program, and a stock macOS has the BSD one';
const PYTHON = '"| None" needs Python 3.10, and a stock macOS has Python 3.9';
const UNION = 'def f(a: int | None): pass\n';

test.each([
  [bash('declare -rA seen'), `a.sh:1 warning "declare -rA" ${BASH}`],
  [bash('true\nreadarray lines\nmapfile more'), `a.sh:2 warning "readarray" ${BASH}`],
  [bash('echo "${1,,}"'), `a.sh:1 warning "\${1,,}" ${BASH}`],
  [bash('a=$(grep -i -oP "\\d+" notes)'), `a.sh:1 warning "grep -i -oP" ${GNU}`],
  [bash('sed -i "s/a/b/" notes'), `a.sh:1 warning "sed -i" ${GNU}`],
  [python(UNION), `a.py:1 warning ${PYTHON}`],
  [python('def f(\n  a,\n) -> str | None: pass\n'), `a.py:3 warning ${PYTHON}`],
  [python(`#!/usr/bin/env python3\n${UNION}`, ''), `a.py:2 warning ${PYTHON}`],
])('finds %#', async (files, expected) => {
  expect(await briefFindingsOf(files)).toEqual([`scripts/${expected}`]);
});

test.each([
  ['a plain array', bash('declare -a seen')],
  ['a test of the version', bash('((${BASH_VERSINFO[0]} > 3)) || exit 0\ndeclare -A seen')],
  ['a test of the system', bash('[ "$(uname)" = Linux ] && sed -i "s/a/b/" notes')],
  ['both forms of sed', bash('if sed --version; then sed -i "s/a/b/" a; else sed -i "" "s/a/b/" a; fi')],
  ['code for a Linux desktop', bash('pactl info | grep -oP a')],
  ['a backup', bash('sed -i.bak "s/a/b/" notes')],
  ['a fall-back', bash('grep -P a notes || grep -E a notes')],
  ['annotations that are put off', python(`from __future__ import annotations\n${UNION}`)],
  ['a quoted annotation', python('def f(a: "int | None"): pass\n')],
  ["uv's Python", python(UNION, 'uv run')],
  ['a plugin for Linux', { ...bash('mapfile a'), 'config.json': { portability: { platforms: ['linux'] } } }],
])('allows %s', async (_, files) => {
  expect(await briefFindingsOf(files)).toEqual([]);
});

test.each([
  [bash('mapfile a'), 'Needs bash 4.'],
  [python(UNION), 'Needs Python >= 3.11.'],
])('is INFO when the README states the need: %#', async (files, readme) => {
  expect(await severitiesOf({ ...files, 'README.md': readme })).toEqual(['info fails-on-macos']);
});

test.each([
  ['a README that asks for it', { ...bash('declare -A seen'), 'README.md': 'Needs bash 4.\n' }, 'info'],
  ['a README that does not', { ...bash('declare -A seen'), 'README.md': 'Ships.\n' }, 'warning'],
  ['a project', { ...projectHook('bash "$CLAUDE_PROJECT_DIR/a.sh"'), 'a.sh': 'declare -A seen' }, 'info'],
])('bash 4 with %s', async (_, files, severity) => {
  expect(await severitiesOf(files)).toEqual([`${severity} fails-on-macos`]);
});

test("another plugin's README does not state this one's needs", async () => {
  const other = { 'other/.claude-plugin/plugin.json': { name: 'other' }, 'other/README.md': 'Needs bash 4.\n' };
  const market = marketplaceOf({ name: 'demo', source: './' }, { name: 'other', source: './other' });
  const files = { ...bash('readarray lines'), ...market, ...other, 'other/skills/tag/SKILL.md': PAGE };
  expect(await severitiesOf(files)).toEqual(['warning fails-on-macos']);
  expect(await severitiesOf({ ...files, 'README.md': 'Needs bash 4.\n' })).toEqual(['info fails-on-macos']);
});
