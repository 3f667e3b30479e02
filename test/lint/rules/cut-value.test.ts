import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('a hash in the description', async () => {
  const files = { [SKILL]: markdown('description: Fixes issue #12. Use when asked.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:26 warning cut-value: description loses "#12. Use when asked.", which YAML does not read as text',
  ]);
});

test('a lone hash', async () => {
  const files = { 'agents/a.md': markdown('description: Counts lines that start with # in a file.') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:2:43 warning cut-value: description loses "# in a file.", which YAML does not read as text',
  ]);
});

test('a trigger behind a hash', async () => {
  const files = { [SKILL]: markdown('description: Ships. # Use when asked.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:21 warning cut-value: description loses "# Use when asked.", which YAML does not read as text',
  ]);
});

test('the last of several lines', async () => {
  const files = { [SKILL]: described('when_to_use: When asked\n  in channel #releases') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:14 warning cut-value: when_to_use loses "#releases", which YAML does not read as text',
  ]);
});

test('a tool pattern', async () => {
  const files = { [SKILL]: described('allowed-tools: Bash(gh issue view #1)') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:16 warning unknown-tool: "Bash(gh issue view" in allowed-tools has no closing bracket',
    'skills/ship/SKILL.md:3:35 warning cut-value: allowed-tools loses "#1)", which YAML does not read as text',
  ]);
});

test('a colour', async () => {
  const files = { 'agents/a.md': described('color: #ff0000') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:8 warning cut-value: color loses "#ff0000", which YAML does not read as text',
  ]);
});

test('a leading exclamation mark', async () => {
  const files = { [SKILL]: markdown('description: !important rules in CSS') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:1 warning non-portable-yaml: Claude Code reads this front matter, but strict YAML loaders do not: unknown tag !<!important>',
    'skills/ship/SKILL.md:2:14 warning cut-value: description loses "!important", which YAML does not read as text',
  ]);
});

test('clean: comments that are meant', async () => {
  const files = {
    [SKILL]: markdown(
      '# Fields\ndescription: Ships C# code. # keep it short\nmodel: haiku #cheap\nwhen_to_use: "For #1" #note',
    ),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('clean: a hash in a block, and an anchor that is used', async () => {
  const files = { [SKILL]: markdown('description: &text Ships.\nwhen_to_use: *text\ncompatibility: |\n  Needs #1.') };
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['two spaces', 'description: Ships a release  # keep it short'],
  ['our own comment', 'description: Ships a release # skillgate-disable-file long-field'],
])('clean: a comment that is set apart by %s', async (_, fields) => {
  expect(await findingsOf({ [SKILL]: markdown(fields) })).toEqual([]);
});
