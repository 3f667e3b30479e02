import { quote } from '../../../core/text.ts';
import { isMachinePath } from '../../../loader/programs/resolve-path.ts';
import { locate } from '../../../source/location.ts';
import { UNKNOWN } from '../../../source/scripts/shell/values.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';
import { missesOf, placeOf, subjectOf } from './misses.ts';
import { programsNeededBy } from './needed-programs.ts';

/** Where Homebrew, version managers and installers put programs. */
const INSTALL_PATH =
  /^(\/opt\/|\/usr\/local\/|\/snap\/|\/nix\/store\/|\/home\/linuxbrew\/|\/Applications\/|\/Library\/|([A-Z]:|\/mnt\/[a-z])[\\/]|~\/(\.(nvm|pyenv|asdf|volta|fnm|rbenv)|(ana|mini)conda\d?)\/)/;
const OPENS =
  /^(open|pathlib\.Path|os\.(chdir|makedirs)|fs(\/promises|\.promises)?\.(read|write|append|mkdir|create)\w*)$/;

export const machineSpecificPath: Rule = {
  id: 'machine-specific-path',
  severity: 'critical',
  why: "A path into one person's home folder, or into one installed copy of the plugin, does not exist on other machines. A program that is named by its install path gets a WARNING.",
  bad: hook('sh /Users/me/demo/scripts/check.sh'),
  good: hookScript('sh', 'check.sh', SHELL_SCRIPT),
  *check(plugin) {
    for (const miss of missesOf(plugin, 'machine')) {
      // That file is for one machine.
      if (miss.file.path.endsWith('settings.local.json')) continue;
      const inPlugin = plugin.kind === 'plugin';
      yield {
        ...placeOf(miss),
        ...(inPlugin && (miss.role === 'run' || miss.access === 'import') && !miss.written.includes('.claude/plugins/')
          ? {}
          : { severity: 'warning' }),
        message: `${subjectOf(miss)} uses ${quote(miss.written)}, a path of one machine`,
        help: inPlugin
          ? 'start it from ${CLAUDE_PLUGIN_ROOT} or ${CLAUDE_PLUGIN_DATA}'
          : 'start it from ${CLAUDE_PROJECT_DIR}',
      };
    }
    if (plugin.kind !== 'plugin') return;
    for (const { name, at } of programsNeededBy(plugin).filter((each) => INSTALL_PATH.test(each.name))) {
      const help = `name it ${quote(name.replace(/.*[\\/]/, ''))}, so that the PATH finds it`;
      yield { at, severity: 'warning', message: `${quote(name)} is where one machine has this program`, help };
    }
    for (const { name, strings, place } of plugin.programs.commands.flatMap(
      ({ behaviour }) => behaviour?.calls ?? [],
    )) {
      const [path = '', other] = strings;
      if (!OPENS.test(name) || other !== undefined || !isMachinePath(path)) continue;
      const message = `the script uses ${quote(path.replaceAll(UNKNOWN, '…'))}, a path of one machine`;
      yield {
        at: locate(place.file, place.offset),
        severity: 'warning',
        message,
        help: 'start it from ${CLAUDE_PLUGIN_ROOT} or ${CLAUDE_PLUGIN_DATA}',
      };
    }
  },
};
