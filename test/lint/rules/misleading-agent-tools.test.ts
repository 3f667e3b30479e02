import { expect, test } from 'vitest';
import { another, described } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test('a blank list', async () => {
  const files = { 'agents/a.md': described('tools:') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:1 warning misleading-agent-tools: "tools" is blank, so the agent gets no tools',
  ]);
});

test('a star among names', async () => {
  const files = { 'agents/a.md': described('tools: [Read, "*"]') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:16 warning misleading-agent-tools: "*" gives the agent every tool, whatever else is listed',
  ]);
});

test('a denied pattern', async () => {
  const files = { 'agents/a.md': described('disallowedTools: Write, Bash(rm *)') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:25 warning misleading-agent-tools: "Bash(rm *)" takes all of Bash from the agent, not only what matches',
  ]);
});

test('granted and denied', async () => {
  const files = { 'agents/a.md': described('tools: Read, Write\ndisallowedTools: Write') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:4:18 warning misleading-agent-tools: "Write" is in both tools and disallowedTools, so the agent does not get it',
  ]);
});

test('clean: all, none, or all but some on purpose', async () => {
  const files = {
    'agents/a.md': described('tools: "*"\ndisallowedTools: Write'),
    'agents/b.md': another('tools: []'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('many patterns lose one tool once', async () => {
  const files = { 'agents/a.md': described('disallowedTools: Bash(rm *), Bash(mv *), Read(.env)') };
  expect(await findingsOf(files)).toEqual([
    expect.stringContaining('all of Bash'),
    expect.stringContaining('all of Read'),
  ]);
});

test('an empty string is blank too', async () => {
  expect(await severitiesOf({ 'agents/a.md': described('tools: ""') })).toEqual(['warning misleading-agent-tools']);
});

test('brackets that a space parts from their tool deny no tool', async () => {
  const { findings } = await lintPlugin(
    { 'agents/a.md': described('disallowedTools: Bash (rm *)') },
    { rules: ['misleading-agent-tools'] },
  );
  expect(findings).toEqual([]);
});
