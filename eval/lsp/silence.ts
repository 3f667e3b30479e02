import type { Finding } from '../core/lint-report.ts';
import type { Edit } from '../source/edit.ts';
import { bodyStartOf } from '../source/fences.ts';
import { lineStarts } from '../source/location.ts';
import { regionAt } from '../source/markdown.ts';
import type { SourceFile } from '../source/source-file.ts';

type Comment = (words: string) => string;

const hash: Comment = (words) => `# ${words}`;
const slashes: Comment = (words) => `// ${words}`;
const html: Comment = (words) => `<!-- ${words} -->`;

const NEXT_LINE = 'skillgate-disable-next-line';

/** The comments that may silence a finding, narrowest first. None for a format without comments, such as JSON. */
export function* silencingEdits(
  file: SourceFile,
  { rule, line }: Finding,
  inString: boolean,
): Generator<{ reach: string; edit: Edit }> {
  const { text } = file;
  const isMarkdown = /\.md$/i.test(file.path);
  const comment = isMarkdown ? html : commentOf(file);
  if (!comment) return;
  // A comment may not come before front matter, a `#!` line, or Python's line that names the encoding.
  const top = isMarkdown ? bodyStartOf(file) : (/^(#!.*\n?)?(#.*coding[:=].*\n)?/.exec(text)?.[0].length ?? 0);
  const lineStartAt = (offset: number) => (offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1);
  const insert = (start: number, added: string): Edit => ({ start, end: start, text: added });

  let start = lineStarts(file)[line - 1] ?? 0;
  const region = isMarkdown && start >= top ? regionAt(file, top, start) : undefined;
  if (region?.kind === 'fence') start = lineStartAt(region.start);
  const above = start === 0 ? '' : text.slice(lineStartAt(start - 1), start - 1);
  const [, indent = '', first] = /^([ \t]*)(.?)/.exec(text.slice(start)) ?? [];
  const inFrontMatter = isMarkdown && start > 0 && start < top;
  // A comment would cut a continued line, a table or a string in two.
  const wouldCut = inString || above.endsWith('\\') || first === '|';
  const reach = region?.kind === 'fence' ? 'in this block' : 'on this line';
  if (above.includes(`${NEXT_LINE} `)) {
    yield { reach, edit: insert(text.lastIndexOf(NEXT_LINE, start) + NEXT_LINE.length, ` ${rule},`) };
  } else if (!wouldCut && (start >= top || inFrontMatter)) {
    yield { reach, edit: insert(start, `${indent}${(inFrontMatter ? hash : comment)(`${NEXT_LINE} ${rule}`)}\n`) };
  }
  const lineEnd = top > 0 && text[top - 1] !== '\n' ? '\n' : '';
  yield { reach: 'in this file', edit: insert(top, `${lineEnd}${comment(`skillgate-disable-file ${rule}`)}\n`) };
}

function commentOf({ path, text }: SourceFile): Comment | undefined {
  if (/\.[cm]?[jt]sx?$/.test(path) || /^#!.*\b(node|bun|deno|tsx)\b/.test(text)) return slashes;
  return /\.(sh|bash|zsh|py|rb|ps1|ya?ml|toml)$/.test(path) || text.startsWith('#!') ? hash : undefined;
}
