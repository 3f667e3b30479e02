import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

/** Notes for authors speak of the plugin's own files and upkeep. */
const FOR_AUTHORS =
  /\b(SKILL\.md|plugin\.json|marketplace\.json|hooks\.json|CHANGELOG|contribut\w+|maintainers?|learnings|this (repo\w*|folder|directory|guide)|(develop|edit|chang|modify|work)ing (on |in )?(this|the) plugin|plugin (development|authors?|structure))\b|\b(skills|commands|agents|hooks)\/|^#+ (development|testing|releasing|architecture|structure)\b/im;
const ORDER =
  /^[-*\d. ]*(?:always|never|do not|don't|you (?:are|must|should)|use|prefer|when|be|ask|run|follow|keep)\b/im;

export const ignoredClaudeMd: Rule = {
  id: 'ignored-claude-md',
  severity: 'warning',
  why: "Claude Code does not load a plugin's CLAUDE.md. One at the top of a repository serves its contributors, and is left alone. One that gives no orders, or reads as notes for the plugin's authors, is INFO.",
  bad: { 'CLAUDE.md': 'Always tag a release.\n' },
  good: skill(),
  *check({ unloaded }) {
    for (const { path, reason } of unloaded) {
      if (reason.kind !== 'claude-md') continue;
      yield {
        at: topOf(path),
        message: "the plugin's users never get this file's instructions",
        help: 'if they are for users, move them into a skill',
        doubt:
          ORDER.test(reason.text) && !FOR_AUTHORS.test(reason.text)
            ? undefined
            : "it may be meant for the plugin's authors",
      };
    }
  },
};
