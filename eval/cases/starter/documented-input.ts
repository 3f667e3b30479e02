// What a plugin's own pages suggest giving to its hooks. These are guesses, and the hooks' answers decide.
import { join, posix } from 'node:path';
import { jsonIn } from '../../core/objects.ts';
import type { Installation } from '../../runtime/install.ts';
import { readSource } from '../../source/source-file.ts';
import { isInnerPath } from '../case-folder.ts';

const MOST_COMMANDS = 300;
const MOST_FILES = 5;
/** A blank, a remark or a choice: no one would run the line as it stands. */
const SHORTHAND = /<\w|\.\.\.| \(| (?:or|\/) /;
/** A file in a hidden folder of the project, or a hidden file. */
const SETTINGS_PATH = /(?<![\w/~.-])\.[\w-][\w./-]{0,100}\.(?:json|md|ya?ml|toml)\b/g;
const OF_CLAUDE_CODE = /^\.(?:claude-plugin\/|mcp\.json|claude\/(?:settings|skills\/|commands\/|agents\/|CLAUDE))/;
const NEXT_BLOCK = /^[^]{0,300}?\n *```(?:json|markdown|md|ya?ml|toml)\r?\n([^]{1,2000}?)\n *```/;

function readmeOf({ folder, files }: Installation): string {
  const name = files.find((file) => /^readme\.md$/i.test(file));
  const source = name === undefined ? undefined : readSource(join(folder, name), name);
  return source && 'text' in source ? source.text : '';
}

/** A guard's README shows what it blocks. Any code span, cell or line may be a command. */
export function commandsInReadme(installed: Installation): string[] {
  const pieces = readmeOf(installed).split(/`|\r?\n|(?<!\\)\|/);
  const lines = pieces.map((piece) =>
    piece
      .trim()
      .replace(/^\$ | +#.*/g, '')
      .replaceAll('\\|', '|'),
  );
  return [...new Set(lines.filter((line) => /^[a-z][\w.-]* [ -~]{1,100}$/.test(line) && !SHORTHAND.test(line)))].slice(
    0,
    MOST_COMMANDS,
  );
}

/** Many hooks do nothing until the project has a file of settings. Each holds the first example that follows its name. */
export function settingsInPages(installed: Installation): Record<string, string> {
  const pages = [readmeOf(installed), ...installed.plugin.documents.map(({ file }) => file.text)];
  const found = new Map<string, string>();
  for (const page of pages) {
    for (const { 0: path, index } of page.matchAll(SETTINGS_PATH)) {
      if (found.has(path) || OF_CLAUDE_CODE.test(path) || !isInnerPath(path)) continue;
      const example = NEXT_BLOCK.exec(page.slice(index, index + 2500))?.[1];
      if (example && (posix.extname(path) === '.json') === (jsonIn(example) !== undefined)) found.set(path, example);
    }
  }
  return Object.fromEntries([...found].slice(0, MOST_FILES));
}
