import type { Feature, OtherHost } from '../../../core/other-hosts/host.ts';
import type { ShippedSkill } from '../../../loader/other-hosts/model.ts';
import { locate } from '../../../source/location.ts';
import { findInlineCommands } from '../../../source/scripts/inline-commands.ts';
import { matchesIn } from '../../body-text.ts';
import { skillBody, skillRunning } from '../../examples.ts';
import { isOn } from '../../field-values.ts';
import type { Problem, Rule } from '../../rule.ts';
import { codexManifest } from './examples.ts';
import { joinHosts } from './join-hosts.ts';

const VARIABLE = /\$\{CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|SKILL_DIR|PROJECT_DIR|SESSION_ID)\}/g;

/** Each finds a skill's first use of the feature. Its message follows "in HOST,". */
const USES: Readonly<Record<Feature, (skill: ShippedSkill, host: OtherHost) => Problem | undefined>> = {
  'inline-commands'({ file, frontMatter }) {
    const command = findInlineCommands(file, frontMatter.bodyStart).find(({ inExample }) => !inExample);
    return (
      command && {
        at: locate(file, command.offset, command.offset + command.text.length),
        message: 'inline commands are not run',
        help: 'tell the model to run the command when its output is missing',
      }
    );
  },
  variables({ file, frontMatter }) {
    const [match] = matchesIn(file, frontMatter.bodyStart, VARIABLE);
    return (
      match && {
        at: match.at(),
        message: "Claude Code's variables are not replaced",
        help: "give paths from the skill's folder, which every host tells the model",
        severity: 'info',
      }
    );
  },
  arguments({ file, frontMatter }) {
    const [match] = matchesIn(file, frontMatter.bodyStart, /\$ARGUMENTS\b/g);
    return (
      match && {
        at: match.at(),
        message: '$ARGUMENTS is not replaced',
        help: "word the skill so that the model can take them from the user's message",
        severity: 'info',
      }
    );
  },
  'disable-model-invocation'({ frontMatter, isManualOnly }, { skills }) {
    const field = frontMatter.fields.get('disable-model-invocation');
    if (!isOn(field) || isManualOnly) return undefined;
    const own = skills?.manualOnly;
    return {
      at: field.keyAt,
      message: '"disable-model-invocation" does nothing, so the model may choose this skill',
      help: own
        ? `set ${own.setting.join('.')} to false in the skill's ${own.file}`
        : 'say in the description that it is only for when the user names it',
    };
  },
};

export const inertSkillFeature: Rule = {
  id: 'inert-skill-feature',
  severity: 'warning',
  why: "Other hosts give the model a skill's text as it is written, and some offer the model a skill that is meant only for the user. A variable gets an INFO, since a model can often work out what it stands for.",
  bad: { ...codexManifest(), ...skillRunning('The changes: !`git status`') },
  good: { ...codexManifest(), ...skillBody('Run `git status` to see the changes.') },
  checkProject: ({ otherHosts }) =>
    joinHosts(
      otherHosts.flatMap(({ host, skills }) =>
        skills
          .filter(({ refusals }) => refusals.length === 0)
          .flatMap((skill) => (host.skills?.lacks ?? []).flatMap((feature) => USES[feature](skill, host) ?? []))
          .map((problem) => ({ ...problem, host })),
      ),
      (hosts, message) => `in ${hosts}, ${message}`,
    ),
};
