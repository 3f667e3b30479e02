import { basename } from 'node:path';
import type { Data } from '../source/data.ts';
import type { FileTree } from '../source/file-tree.ts';
import { parseFrontMatter, type FrontMatter } from '../source/front-matter.ts';
import { parseJson } from '../source/json.ts';
import { nameOf, parentOf } from '../source/paths.ts';
import type { Document, DocumentKind, JsonFile } from './model.ts';

/** Parses each file once, however many plugins share it. */
export class ProjectReader {
  readonly jsonFiles = new Map<string, JsonFile>();
  private readonly frontMatters = new Map<string, FrontMatter>();

  constructor(readonly tree: FileTree) {}

  /** Undefined when the file is missing, unreadable or malformed. */
  json(path: string, role: JsonFile['role'] = 'host', maxBytes?: number): Data | undefined {
    const file = this.tree.read(path, maxBytes);
    if (!file) return undefined;
    const known = this.jsonFiles.get(path);
    const parsed = known?.parsed ?? parseJson(file);
    if (!known || role === 'host') this.jsonFiles.set(path, { role, file, parsed });
    return 'data' in parsed ? parsed.data : undefined;
  }

  /** A list of one, or of none when the file is missing or unreadable. */
  document(kind: DocumentKind, path: string, subfolders: readonly string[] = []): Document[] {
    const file = this.tree.read(path);
    if (!file) return [];
    const frontMatter = this.frontMatters.get(path) ?? parseFrontMatter(file);
    this.frontMatters.set(path, frontMatter);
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
