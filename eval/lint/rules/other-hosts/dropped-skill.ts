import { skill, skillWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { geminiManifest } from './examples.ts';
import { joinHosts } from './join-hosts.ts';

export const droppedSkill: Rule = {
  id: 'dropped-skill',
  severity: 'critical',
  why: 'Codex, Gemini CLI and Copilot CLI each refuse some skills that Claude Code loads. Their users then get the plugin without that skill.',
  bad: { ...geminiManifest(), ...skill() },
  good: { ...geminiManifest(), ...skillWith('name: ship') },
  checkProject: ({ otherHosts }) =>
    joinHosts(
      otherHosts.flatMap(({ host, skills }) =>
        skills.flatMap(({ refusals }) => refusals).map(({ at, cause, help }) => ({ host, at, message: cause, help })),
      ),
      (hosts, cause) => `${hosts} will not load this skill: ${cause}`,
    ),
};
