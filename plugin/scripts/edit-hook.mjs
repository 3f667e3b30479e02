import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findCli, INSTALL_ADVICE, isFile, upFrom } from './find-cli.mjs';
import { runProgram } from './run-program.mjs';

const MOST_FINDINGS = 20;

/**
 * The PostToolUse hook. Its reply is empty, the edited file's CRITICAL findings for Claude, or a note for the user.
 * @param {string} input The hook's event, as JSON.
 * @param {import('./answer.mjs').Context} context
 */
export async function lintEditedFile(input, context) {
  const edited = JSON.parse(input).tool_input?.file_path;
  if (typeof edited !== 'string') return '';
  const file = resolve(context.cwd, edited);
  const root = rootOf(file);
  if (!root) return '';

  /** @param {string} cause */
  const note = (cause) => JSON.stringify({ systemMessage: `skillgate did not lint ${edited}: ${cause}` });
  const cli = findCli(context);
  if (!cli) return note(INSTALL_ADVICE);
  const { stdout, output } = await runProgram([...cli, `--root=${root}`, '--format', 'json'], context);
  if (!stdout.startsWith('{')) return note(output.trim());

  /** @type {{ tier1: import('../../eval/core/lint-report.ts').LintReport }} */
  const { tier1 } = JSON.parse(stdout);
  const findings = tier1.findings.filter((each) => each.severity === 'critical' && join(root, each.file) === file);
  if (findings.length === 0) {
    const skipped = tier1.skipped.find((each) => join(root, each.file) === file);
    return skipped ? note(skipped.reason) : '';
  }
  const reason = [
    'skillgate found CRITICAL problems in the file that you just edited. Fix them:',
    ...findings
      .slice(0, MOST_FINDINGS)
      .map(
        ({ line, column, message, rule, help }) => `${edited}:${line}:${column} ${message} [${rule}]\n  help: ${help}`,
      ),
    ...(findings.length > MOST_FINDINGS ? [`and ${findings.length - MOST_FINDINGS} more`] : []),
  ].join('\n');
  return JSON.stringify({ decision: 'block', reason });
}

/**
 * The folder to lint, or undefined for a file that is no part of a plugin. It is where a maintainer would run
 * skillgate, so that the same config and known findings apply.
 * @param {string} file
 */
function rootOf(file) {
  const folders = upFrom(dirname(file));
  for (const folder of folders) {
    if (basename(folder) === '.claude')
      return ['skills', 'commands', 'agents', 'rules', 'hooks'].some((part) => folders.includes(join(folder, part))) ||
        /^settings(\.local)?\.json$/.test(basename(file))
        ? dirname(folder)
        : undefined;
    if (basename(folder) === '.claude-plugin' && basename(file) === 'marketplace.json') return dirname(folder);
    const marketplace = upFrom(folder).find((above) => listedBy(above).includes(folder));
    if (marketplace) return marketplace;
    if (isFile(join(folder, '.claude-plugin', 'plugin.json')))
      return basename(folder) === 'plugin' ? dirname(folder) : folder;
  }
  // With no manifest, only a skill can be told from other Markdown.
  const skill = folders.find((folder) => isFile(join(folder, 'SKILL.md')));
  return skill && basename(dirname(skill)) === 'skills' ? dirname(dirname(skill)) : skill;
}

/**
 * The local plugin folders that a marketplace in `folder` lists.
 * @param {string} folder
 * @returns {string[]}
 */
function listedBy(folder) {
  try {
    /** @type {{ plugins: { source: unknown }[] }} */
    const { plugins } = JSON.parse(readFileSync(join(folder, '.claude-plugin', 'marketplace.json'), 'utf8').trim());
    return plugins.flatMap(({ source }) => (typeof source === 'string' ? [resolve(folder, source)] : []));
  } catch {
    return [];
  }
}
