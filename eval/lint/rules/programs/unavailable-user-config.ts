import { OPTION_PREFIX, optionVariable } from '../../../core/host/variables.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';
import { locate } from '../../../source/location.ts';
import { isInInlineCommand, matchesInBody } from '../../body-text.ts';
import { hook, manifestWith } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

const REFERENCE = /\$\{user_config\.([^}\s]{1,200})\}/g;
const OPTION = manifestWith({
  userConfig: { team: { type: 'string', title: 'Team', description: 'The team to tell.' } },
});

export const unavailableUserConfig: Rule = {
  id: 'unavailable-user-config',
  severity: 'critical',
  why: 'Claude Code does not start a hook or server that names an option which `userConfig` lacks, nor a shell-form hook with `${user_config.*}` in it. In a body, an undeclared or sensitive option is not filled in, which is a WARNING.',
  bad: { ...OPTION, ...hook('echo "${user_config.team}"') },
  good: { ...OPTION, ...hook('echo "$CLAUDE_PLUGIN_OPTION_TEAM"') },
  *check(plugin) {
    if (plugin.kind === 'skills') return;
    const options = [plugin.manifest, plugin.entry]
      .flatMap((data) => (data ? [data, ...data.get('channels').items()] : []))
      .flatMap((data) => data.get('userConfig').members());
    const keys = options.map(({ key }) => key);
    yield* findInShellCommands(plugin, keys);
    yield* findInValues(plugin, keys);
    if (plugin.kind === 'plugin') yield* findInBodies(plugin, keys, options);
  },
};

const undeclared = (key: string, keys: readonly string[]) => ({
  message: `the option ${quote(key)} is not declared in "userConfig"`,
  help: didYouMean(key, keys) ?? 'declare it in plugin.json',
});

function* findInShellCommands({ programs }: Plugin, keys: readonly string[]): Generator<Problem> {
  for (const { form, launcher, text, file, offsetOf, facts, inExample } of programs.commands) {
    for (const { 0: written, 1: key = '', index } of form === 'exec' || inExample ? [] : text.matchAll(REFERENCE)) {
      const at = locate(file, offsetOf(index));
      const help = `read $${optionVariable(key)}, or give the command "args" so that no shell runs it`;
      if (launcher === 'hook') yield { at, message: `${written} is refused in a command that a shell runs`, help };
      else if (launcher !== 'helper' && !keys.includes(key)) yield { at, ...undeclared(key, keys) };
    }
    for (const { name, offset, optional } of facts?.variables ?? []) {
      if (!name.startsWith(OPTION_PREFIX) || optional || keys.map(optionVariable).includes(name)) continue;
      const message = `$${name} belongs to no option of "userConfig"`;
      const help = didYouMean(name, keys.map(optionVariable)) ?? 'declare it in plugin.json';
      yield { at: locate(file, offsetOf(offset)), severity: 'warning', message, help };
    }
  }
}

function* findInValues({ programs, mcpServers, lspServers }: Plugin, keys: readonly string[]): Generator<Problem> {
  const ofHooks = programs.commands.flatMap(({ form, launcher, owner }) =>
    form === 'exec' && launcher === 'hook' && owner ? [owner.get('command'), owner.get('args')] : [],
  );
  for (const data of [...mcpServers, ...lspServers, ...ofHooks].flatMap(stringsIn)) {
    for (const [written, key = ''] of data.string?.matchAll(REFERENCE) ?? []) {
      if (!keys.includes(key)) yield { at: data.atPart(written), ...undeclared(key, keys) };
    }
  }
}

function* findInBodies({ documents }: Plugin, keys: readonly string[], options: readonly Data[]): Generator<Problem> {
  for (const document of documents) {
    if (document.kind === 'rule' || !document.file.text.includes('${user_config.')) continue;
    for (const { groups, at, offset, block } of matchesInBody(document, /\$\{user_config\.(\w+)\}/g)) {
      const [key = ''] = groups;
      if (options.some((option) => option.key === key && option.get('sensitive').value === true)) {
        const message = `the option ${quote(key)} is sensitive, so Claude Code withholds it here`;
        yield { at: at(), severity: 'warning', message, help: 'use the value in a hook or an MCP server instead' };
      }
      // `KEY`, or a block of JSON, shows the reader how to write a plugin.
      const isExample = key === 'KEY' || /^\W*json/.test(block ?? '');
      if (keys.includes(key) || isExample || isInInlineCommand(document, offset)) continue;
      yield { at: at(), severity: 'warning', ...undeclared(key, keys) };
    }
  }
}

const stringsIn = (data: Data): Data[] =>
  data.string === undefined ? [...data.members(), ...data.items()].flatMap(stringsIn) : [data];
