// Where Claude Code 2.1.358 looks for a plugin's own files.

export const MANIFEST_FILE = '.claude-plugin/plugin.json';

export const MARKETPLACE_FILE = '.claude-plugin/marketplace.json';

/** An install fetches a plugin's packages only when one of these lies beside its package.json. */
export const LOCKFILES: readonly string[] = ['package-lock.json', 'npm-shrinkwrap.json', 'bun.lock', 'bun.lockb'];
