// Short ways to write plugins that run something, and to read their fixes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hook, skillBody } from '../../eval/lint/examples.ts';
import { runRules } from '../../eval/lint/findings.ts';
import { programRules } from '../../eval/lint/rules/programs/index.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cleanEnv } from './cli.ts';
import { lintPlugin, pluginFolder } from './lint.ts';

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

const RUNNERS = { sh: 'bash', py: 'python3', js: 'node', mjs: 'node', ts: 'tsx' };

/** A hook that runs `hook.<extension>`, which holds `code`. */
export const scriptHook = (extension, code, { event = 'PreToolUse', matcher, files, ...handler } = {}) => ({
  ...hook(
    { type: 'command', command: `${RUNNERS[extension]} "${ROOT}/hook.${extension}"`, ...handler },
    event,
    matcher,
  ),
  [`hook.${extension}`]: code,
  ...files,
});

/** A skill that tells the model, on line 5, to run `scripts/<name>`, which holds `code`. */
export const documents = (name, code, args = '') => ({
  ...skillBody(`\`\`\`bash\n${RUNNERS[name.split('.').at(-1)]} scripts/${name} ${args}\n\`\`\``),
  [`skills/ship/scripts/${name}`]: code,
});

/** The first line of a script in each language, which leaves the hook's input in `e`. */
const INPUT = {
  sh: 'e=$(cat)\n',
  py: 'import json, re, sys; e = json.load(sys.stdin)\n',
  js: 'const e = JSON.parse(require("fs").readFileSync(0, "utf8"));\n',
  ts: 'const e = (await Bun.stdin.json()) as Input;\n',
};

/** As `scriptHook`, with `code` from line 2 on. */
export const inputHook = (extension, code, options) => scriptHook(extension, INPUT[extension] + code, options);

/** Every finding, as `file:line severity message`. */
export const briefFindingsOf = async (files) =>
  (await lintPlugin(files)).findings.map(
    ({ file, line, severity, message }) => `${file}:${line} ${severity} ${message}`,
  );

/** Functions from `f0` on, each of which calls the next twice, so that tracing `f0` takes too many steps. */
export const DOUBLING = {
  sh: Array.from({ length: 40 }, (_, i) => `f${i}() { echo a >&2; f${i + 1}; f${i + 1}; }\n`).join(''),
  js: Array.from({ length: 60 }, (_, i) => `function f${i}() { f${i + 1}(e); f${i + 1}(e) }`).join('\n'),
};
