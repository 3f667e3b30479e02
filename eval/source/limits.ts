const MIB = 1024 * 1024;

/** Input past these is refused. docs/linting.md lists them for users. */
export const INPUT_LIMITS = {
  fileBytes: 2 * MIB,
  /** Bundled servers are the largest files that a plugin runs. */
  scriptBytes: 4 * MIB,
  /** A JSON file that a plugin ships for its own use. */
  dataBytes: 8 * MIB,
  /** A hook's script that is longer is a bundle, or has one in it. It is parsed, but not traced. */
  tracedCharacters: 256 * 1024,
  frontMatterCharacters: 65_536,
  nesting: 100,
  aliases: 100,
  /** Entries listed under one root. */
  files: 200_000,
  folderDepth: 64,
} as const;
