import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { manifestWith, skillBody } from '../../eval/lint/examples.ts';
import { checkRelease } from '../../eval/index.ts';
import { cleanEnv } from './cli.ts';
import { folder, writeFiles } from './folder.ts';
import { commitAll, git } from './git.ts';
import { linesOf } from './lint.ts';

/** The plugin `demo`, with the skill `ship`. */
export const demo = (version, body = 'Tag it.') => ({ ...manifestWith({ version }), ...skillBody(body) });

/** Makes the work tree hold these files and no others. */
export function replaceFiles(root, files) {
  for (const name of readdirSync(root)) if (name !== '.git') rmSync(join(root, name), { recursive: true });
  return writeFiles(root, files);
}

/** Commits each state in turn, and gives the last commit's id. */
export function commitEach(root, ...states) {
  for (const files of states) commitAll(replaceFiles(root, files));
  return git(root, 'rev-parse', 'HEAD').trim();
}

/** A repository with a commit for each state but the last, which is the work tree. */
export function repositoryOf(...states) {
  const root = folder();
  commitEach(root, ...states.slice(0, -1));
  return replaceFiles(root, states.at(-1));
}

export const releaseIn = (root, options) => checkRelease({ root, env: cleanEnv(), ...options });

export const releaseOf = (...states) => releaseIn(repositoryOf(...states));

/** As `linesOf`, with `COMMIT` for each commit's id. */
export const releaseLines = (report) => linesOf(report).map((line) => line.replace(/\b[\da-f]{7}\b/g, 'COMMIT'));

export const releaseFindings = async (...states) => releaseLines(await releaseOf(...states));

/** Runs a rule's example after its releases, each of which is tagged as the host would. */
export function checkExample(files, { released }) {
  const root = folder();
  for (const example of released) {
    commitEach(root, { ...manifestWith({}), ...example });
    const version = example['.claude-plugin/plugin.json']?.version;
    if (version) git(root, 'tag', `demo--v${version}`);
  }
  return releaseIn(replaceFiles(root, { ...manifestWith({}), ...files }));
}
