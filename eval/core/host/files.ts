// Where Claude Code 2.1.358 looks for a plugin's own files.

export const MANIFEST_FILE = '.claude-plugin/plugin.json';

export const MARKETPLACE_FILE = '.claude-plugin/marketplace.json';

/** An install fetches a plugin's packages only when one of these lies beside its package.json. The first counts. */
export const LOCKFILES: readonly string[] = ['bun.lock', 'npm-shrinkwrap.json', 'package-lock.json', 'bun.lockb'];
