import { quote } from '../../../core/text.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import type { Document } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { findInlineCommands } from '../../../source/scripts/inline-commands.ts';
import { isInInlineCommand, matchesInBody, regionOf } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

const GLUED = /!(?<=[=:("'*]!)`[a-z"$.][^`\n]{0,300}`/g;

export const ignoredInlineCommand: Rule = {
  id: 'ignored-inline-command',
  severity: 'warning',
  why: 'Claude Code runs an inline command only in a skill or command, and only when a space or the start of a line comes before the "!". Anywhere else the model gets the command, and not its output.',
  bad: skillBody('Use BRANCH=!`git branch --show-current`.'),
  good: skillBody('Use the branch !`git branch --show-current`.'),
  *check({ documents }) {
    for (const document of documents) {
      if (document.kind === 'agent') yield* findInAgent(document);
      else if (isSkillOrCommand(document) && document.file.text.includes('!`')) yield* findGlued(document);
    }
  },
};

function* findInAgent({ file, frontMatter }: Document): Generator<Problem> {
  const command = findInlineCommands(file, frontMatter.bodyStart).find(({ inExample }) => !inExample);
  if (!command) return;
  yield {
    at: locate(file, command.offset),
    message: `${quote(command.text)} is not run, since an agent has no inline commands`,
    help: 'tell the agent to run it',
  };
}

function* findGlued(document: Document): Generator<Problem> {
  for (const match of matchesInBody(document, GLUED)) {
    const { written, offset, before, at } = match;
    const region = regionOf(match);
    const isShown = region !== undefined && (region.kind !== 'fence' || /^(markdown|md)$/.test(region.language ?? ''));
    if (isShown || isInInlineCommand(document, offset)) continue;
    yield {
      at: at(),
      message: `${quote(written.slice(2, -1))} is not run, since ${quote(before.at(-1))} comes just before the "!"`,
      help: 'put a space before the "!"',
    };
  }
}
