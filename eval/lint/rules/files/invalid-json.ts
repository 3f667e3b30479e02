import { isWithin, joinPath, nameOf, parentOf } from '../../../source/paths.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Rule } from '../../rule.ts';

const isImported = (json: string, plugins: readonly Plugin[]): boolean =>
  plugins
    .flatMap(({ programs }) => programs.scripts)
    .some(
      ({ path, role, javascript }) =>
        role === 'run' &&
        javascript?.imports.some(({ specifier, caught }) => !caught && joinPath(parentOf(path), specifier) === json),
    );

/** The host installs from the one at a plugin's top, and Node reads the one above a script. Any other may be a sample. */
const isPackageInUse = (json: string, plugins: readonly Plugin[]): boolean =>
  nameOf(json) === 'package.json' &&
  plugins.some(
    ({ folder, programs }) =>
      folder === parentOf(json) ||
      programs.scripts.some(
        ({ path, role, javascript }) => role === 'run' && javascript && isWithin(parentOf(json), path),
      ),
  );

export const invalidJson: Rule = {
  id: 'invalid-json',
  severity: 'critical',
  why: 'Claude Code rejects a JSON file with any syntax error, comments and trailing commas included. A file that only the plugin itself reads gets a WARNING, unless a script that is run imports it. A sample under `references/` or `docs/` is INFO.',
  bad: { '.mcp.json': '{ "mcpServers": {}, }\n' },
  good: { '.mcp.json': '{ "mcpServers": {} }\n' },
  *checkProject({ json, plugins }) {
    for (const { parsed, role, file } of json) {
      if ('data' in parsed) continue;
      const mayBeLenient = role === 'data' && !isPackageInUse(file.path, plugins) && !isImported(file.path, plugins);
      const severity = /(?:^|\/)(?:references?|docs?)\//.test(file.path) ? 'info' : 'warning';
      yield {
        at: parsed.at,
        message: `invalid JSON: ${parsed.message}`,
        help: parsed.message.includes('the limit') ? 'flatten it' : 'correct the syntax at this place',
        ...(mayBeLenient && { severity, doubt: 'whatever reads it may accept it' }),
      };
    }
  },
};
