// Short ways to write plugins that run something, and to read their fixes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hook } from '../../eval/lint/examples.ts';
import { runRules } from '../../eval/lint/findings.ts';
import { programRules } from '../../eval/lint/rules/programs/index.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cleanEnv } from './cli.ts';
import { pluginFolder } from './lint.ts';

export const ROOT = '${CLAUDE_PLUGIN_ROOT}';
export const SH = '#!/bin/sh\necho ok\n';

/** A hook that runs one file of the plugin, directly when `interpreter` is empty. */
export const runs = (interpreter, path) => hook(`${interpreter} "${ROOT}/${path}"`.trim());

export const execHook = (command, ...args) => hook({ type: 'command', command, args });

export const server = (command, args = [], more = {}) => ({
  '.mcp.json': { mcpServers: { db: { command, args, ...more } } },
});

/** A skill whose front matter has one hook. `command` is YAML. */
export const skillHook = (command, folder = 'skills/ship') => ({
  [`${folder}/SKILL.md`]: `---\ndescription: Ships a release. Use when the user asks to release.\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}\n---\nTag it.\n`,
});

/** A project, not a plugin, with one hook in its settings. */
export const projectHook = (command, name = 'settings.json') => ({
  '.claude-plugin/plugin.json': undefined,
  [`.claude/${name}`]: hook(command)['hooks/hooks.json'],
});

/** For each finding of the program rules: the changed line after an edit, any other fix as it is, or undefined. */
export async function fixesOf(files) {
  const root = pluginFolder(files);
  const project = await loadProject(openWorkspace(root), cleanEnv());
  return runRules(programRules, (rule) => project.plugins.map((plugin) => rule.check(plugin, project))).map(
    ({ fix, line }) => {
      if (fix?.kind !== 'edit') return fix;
      const edit = (text, { start, end, text: put }) => text.slice(0, start) + put + text.slice(end);
      return fix.edits
        .reduceRight(edit, readFileSync(join(root, fix.file), 'utf8'))
        .split('\n')
        [line - 1].trim();
    },
  );
}
