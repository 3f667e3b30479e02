import { expect, test } from 'vitest';
import { another, described, inProject } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test("a name field that equals another's file name", async () => {
  const files = { 'agents/a.md': described('name: b'), 'agents/b.md': described('') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:7 critical duplicate-agent-name: agents/b.md is also named "b", so only one of them loads',
    'agents/b.md:1:1 critical duplicate-agent-name: agents/a.md is also named "b", so only one of them loads',
  ]);
});

test("a project's subfolders do not keep names apart", async () => {
  const files = inProject({ 'agents/a.md': described('name: a'), 'agents/team/a.md': another('name: a') });
  expect(await findingsOf(files)).toEqual([
    '.claude/agents/a.md:3:7 critical duplicate-agent-name: .claude/agents/team/a.md is also named "a", so only one of them loads',
    '.claude/agents/team/a.md:3:7 critical duplicate-agent-name: .claude/agents/a.md is also named "a", so only one of them loads',
  ]);
});

test("clean: a plugin's subfolders do", async () => {
  const files = { 'agents/a.md': described('name: a'), 'agents/team/a.md': another('name: a') };
  expect(await findingsOf(files)).toEqual([]);
});
