import { OPTION_PREFIX } from '../../../core/host/variables.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';
import { locate } from '../../../source/location.ts';
import { hook, manifestWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const REFERENCE = /\$\{user_config\.([^}\s]{1,200})\}/g;
const OPTION = manifestWith({
  userConfig: { team: { type: 'string', title: 'Team', description: 'The team to tell.' } },
});

export const unavailableUserConfig: Rule = {
  id: 'unavailable-user-config',
  severity: 'critical',
  why: 'The host does not start a hook or server that names an option which `userConfig` lacks, nor a shell-form hook with `${user_config.*}` in it.',
  bad: { ...OPTION, ...hook('echo "${user_config.team}"') },
  good: { ...OPTION, ...hook('echo "$CLAUDE_PLUGIN_OPTION_TEAM"') },
  *check(plugin) {
    if (plugin.kind === 'skills') return;
    const keys = declaredKeys(plugin);
    const undeclared = (key: string) => ({
      message: `the option ${quote(key)} is not declared in "userConfig"`,
      help: didYouMean(key, keys) ?? 'declare it in plugin.json',
    });
    const values = [...plugin.mcpServers, ...plugin.lspServers];
    for (const { form, launcher, owner, text, file, offsetOf, facts, inExample } of plugin.programs.commands) {
      if (form === 'exec' && launcher === 'hook' && owner) values.push(owner.get('command'), owner.get('args'));
      for (const { 0: written, 1: key = '', index } of form === 'exec' || inExample ? [] : text.matchAll(REFERENCE)) {
        const at = locate(file, offsetOf(index));
        const help = `read $${variableOf(key)}, or give the command "args" so that no shell runs it`;
        if (launcher === 'hook') yield { at, message: `${written} is refused in a command that a shell runs`, help };
        else if (launcher !== 'helper' && !keys.includes(key)) yield { at, ...undeclared(key) };
      }
      for (const { name, offset, optional } of facts?.variables ?? []) {
        if (!name.startsWith(OPTION_PREFIX) || optional || keys.map(variableOf).includes(name)) continue;
        const help = didYouMean(name, keys.map(variableOf)) ?? 'declare it in plugin.json';
        yield {
          at: locate(file, offsetOf(offset)),
          severity: 'warning',
          message: `$${name} belongs to no option of "userConfig"`,
          help,
        };
      }
    }
    for (const data of values.flatMap(stringsIn)) {
      for (const [written, key = ''] of data.string?.matchAll(REFERENCE) ?? []) {
        if (!keys.includes(key)) yield { at: data.atPart(written), ...undeclared(key) };
      }
    }
  },
};

const variableOf = (key: string): string => OPTION_PREFIX + key.replace(/\W/g, '_').toUpperCase();

const declaredKeys = ({ manifest, entry }: Plugin): string[] =>
  [manifest, entry]
    .flatMap((data) => (data ? [data, ...data.get('channels').items()] : []))
    .flatMap((data) =>
      data
        .get('userConfig')
        .members()
        .map(({ key }) => key),
    );

const stringsIn = (data: Data): Data[] =>
  data.string === undefined ? [...data.members(), ...data.items()].flatMap(stringsIn) : [data];
