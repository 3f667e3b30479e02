import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { findCli, INSTALL_ADVICE, isFile, upFrom } from './find-cli.mjs';
import { runProgram } from './run-program.mjs';

const MOST_FINDINGS = 20;

/** @typedef {import('../../eval/core/lint-report.ts').LintReport} LintReport */

/**
 * The PostToolUse hook. It tells Claude the edited file's CRITICAL findings and the edit's new warnings. When the file
 * could not be checked, it tells the user.
 * @param {string} input The hook's event, as JSON.
 * @param {import('./answer.mjs').Context} context
 */
export async function lintEditedFile(input, context) {
  const { tool_input: request, tool_response: response } = JSON.parse(input);
  const edited = request?.file_path;
  if (typeof edited !== 'string') return '';
  const file = resolve(context.cwd, edited);
  const root = rootOf(file);
  if (!root) return '';

  /** @param {string} cause */
  const note = (cause) => JSON.stringify({ systemMessage: `skillgate did not lint ${edited}: ${cause}` });
  const cli = findCli(context);
  if (!cli) return note(INSTALL_ADVICE);
  const command = [...cli, `--root=${root}`, '--format', 'json'];
  const { stdout, output } = await runProgram(command, context);
  if (!stdout.startsWith('{')) return note(output.trim());

  /** @type {{ tier1: LintReport }} */
  const { tier1 } = JSON.parse(stdout);
  const own = tier1.findings.filter((each) => join(root, each.file) === file);
  const critical = own.filter(({ severity }) => severity === 'critical');
  let warnings = own.filter(({ severity }) => severity === 'warning');
  if (warnings.length > 0 && response?.type !== 'create')
    warnings = await warningsSince(response?.originalFile, [...command, file], context);

  const told = [
    ...list('skillgate found CRITICAL problems in the file that you just edited. Fix them:', critical, edited),
    ...list('skillgate found new warnings after your edit. Fix them, unless they are meant:', warnings, edited),
  ].join('\n');
  if (critical.length > 0) return JSON.stringify({ decision: 'block', reason: told });
  if (told) return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: told } });
  const skipped = tier1.skipped.find((each) => join(root, each.file) === file);
  return skipped ? note(skipped.reason) : '';
}

/**
 * The warnings that a file did not have with its earlier text. There are none when that cannot be told: the host gave
 * no such text, or the command is too old to compare.
 * @param {unknown} earlier
 * @param {readonly string[]} command Lints that file.
 * @param {import('./answer.mjs').Context} context
 */
async function warningsSince(earlier, command, context) {
  if (typeof earlier !== 'string') return [];
  const folder = mkdtempSync(join(tmpdir(), 'skillgate-edit-'));
  try {
    const copy = join(folder, 'earlier');
    writeFileSync(copy, earlier);
    const { stdout } = await runProgram([...command, `--new-since-copy=${copy}`], context);
    /** @type {LintReport['findings']} */
    const findings = stdout.startsWith('{') ? JSON.parse(stdout).tier1.findings : [];
    return findings.filter(({ severity }) => severity === 'warning');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * @param {string} heading
 * @param {LintReport['findings']} findings
 * @param {string} name The file, as Claude named it.
 */
function list(heading, findings, name) {
  if (findings.length === 0) return [];
  return [
    heading,
    ...findings
      .slice(0, MOST_FINDINGS)
      .map(
        ({ line, column, message, rule, help }) => `${name}:${line}:${column} ${message} [${rule}]\n  help: ${help}`,
      ),
    ...(findings.length > MOST_FINDINGS ? [`and ${findings.length - MOST_FINDINGS} more`] : []),
  ];
}

/**
 * The folder to lint, or undefined for a file that is no part of a plugin. The command finds the config and
 * known findings that govern it.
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
