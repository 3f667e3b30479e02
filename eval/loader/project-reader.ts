import { basename } from 'node:path';
import type { Data } from '../source/data.ts';
import type { FileTree } from '../source/file-tree.ts';
import { parseFrontMatter } from '../source/front-matter.ts';
import { parseJson } from '../source/json.ts';
import { nameOf, parentOf } from '../source/paths.ts';
import { oncePerFile } from '../source/source-file.ts';
import type { Document, DocumentKind, JsonFile } from './model.ts';
import { Parsers } from './programs/parsers.ts';

const jsonIn = oncePerFile((file) => parseJson(file));
const frontMatterIn = oncePerFile(parseFrontMatter);

/** Parses each file once, however many plugins share it. */
export class ProjectReader {
  readonly jsonFiles = new Map<string, JsonFile>();

  constructor(
    readonly tree: FileTree,
    readonly parsers = new Parsers({}, tree.root),
  ) {}

  /** Undefined when the file is missing, unreadable or malformed. */
  json(path: string, role: JsonFile['role'] = 'host', maxBytes?: number): Data | undefined {
    const file = this.tree.read(path, maxBytes);
    if (!file) return undefined;
    const known = this.jsonFiles.get(path);
    const parsed = jsonIn(file);
    if (!known || role === 'host') this.jsonFiles.set(path, { role, file, parsed });
    return 'data' in parsed ? parsed.data : undefined;
  }

  /** As `json`, and the file does not join the model. */
  glanceAtJson(path: string): Data | undefined {
    const file = this.tree.glance(path);
    const parsed = file && jsonIn(file);
    return parsed && 'data' in parsed ? parsed.data : undefined;
  }

  /** A list of one, or of none when the file is missing or unreadable. */
  document(kind: DocumentKind, path: string, subfolders: readonly string[] = []): Document[] {
    const file = this.tree.read(path);
    if (!file) return [];
    const frontMatter = frontMatterIn(file);
    const { fields } = frontMatter;
    const folder = parentOf(path);
    const fromPath = kind === 'skill' ? this.folderName(folder) : nameOf(path).replace(/\.md$/i, '');
    const own = (kind === 'agent' && fields.get('name').string) || fromPath;
    return [{ kind, name: [...subfolders, own].join(':'), folder, file, frontMatter, fields }];
  }

  folderName(folder: string): string {
    return folder === '' ? basename(this.tree.root) : nameOf(folder);
  }
}
