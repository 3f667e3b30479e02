import type { Environment } from '../core/environment.ts';
import type { Finding, Skipped } from '../core/lint-report.ts';
import { toFindings } from '../lint/findings.ts';
import type { Pass } from '../lint/fix/harm.ts';
import type { Rehearse } from '../lint/fix/plan-fixes.ts';
import { inspect } from '../lint/inspect.ts';
import { readKnown } from '../lint/known-file.ts';
import { matchKnown } from '../lint/known-findings.ts';
import { settingsOf } from '../lint/settings.ts';
import { loadProject } from '../loader/load-project.ts';
import { Parsers } from '../loader/programs/parsers.ts';
import { openWorkspace } from '../loader/workspace.ts';
import { diskFiles, withUnsaved, type FileSystem } from '../source/file-system.ts';
import { sourceOf } from '../source/source-file.ts';
import { WatchedFiles } from '../source/watched-files.ts';

/** One run of Tier 1 on a root as the editor shows it. */
export interface Check {
  readonly files: FileSystem;
  readonly pass: Pass;
  /** Those that are not known. */
  readonly findings: readonly Finding[];
  readonly skipped: readonly Skipped[];
  readonly rehearse: Rehearse;
}

/** A root that is checked again and again. Its runs, and their rehearsals, must take turns. */
export class LiveRoot {
  private readonly parsers: Parsers;
  private readonly disk: WatchedFiles;
  private readPaths = new Set<string>();

  /** `folder` is absolute, with links followed. */
  constructor(
    readonly folder: string,
    private readonly env: Environment,
    onDiskChange: () => void,
  ) {
    this.parsers = new Parsers(env, folder);
    this.disk = new WatchedFiles(diskFiles(folder), onDiskChange);
  }

  /** Whether the last run read this file. If not, what the file holds cannot change a finding. */
  dependsOn(path: string): boolean {
    return this.readPaths.has(path);
  }

  /** `buffers` holds the text of the open files, by their paths in the root. Throws for a broken config. */
  async check(buffers: ReadonlyMap<string, string>): Promise<Check> {
    const disk = this.disk.open();
    const edited = withUnsaved(disk, new Map([...buffers].flatMap(([path, text]) => asSaved(disk, path, text))));
    const readPaths = (this.readPaths = new Set());
    const files: FileSystem = {
      ...edited,
      read(path, name, maxBytes) {
        readPaths.add(path);
        return edited.read(path, name, maxBytes);
      },
    };
    const workspace = openWorkspace(this.folder, undefined, files);
    const known = readKnown(files);
    const settings = await settingsOf(workspace.config);
    const rehearse: Rehearse = async (drafts) => {
      const project = await loadProject({ ...workspace, files: withUnsaved(files, drafts) }, this.env, this.parsers);
      return { project, ...inspect(project, settings, (file) => !settings.ignores(file)) };
    };
    const pass = await rehearse(new Map());
    const skipped = pass.project.skipped.filter(({ file }) => !settings.ignores(file));
    const { fresh } = matchKnown(toFindings(pass.findings, pass.project.sources), known, pass.project);
    return { files, pass, findings: fresh, skipped, rehearse };
  }

  /** For changes that a watch can miss, as on a network drive. */
  forgetDisk(): void {
    this.disk.forget();
  }

  async close(): Promise<void> {
    this.disk.forget();
    await this.parsers.close();
  }
}

/**
 * An editor hides a file's byte-order mark and encoding, and both can be findings. So the disk stands for a buffer
 * with the same text, and an edited one keeps the mark.
 */
function asSaved(disk: FileSystem, path: string, text: string): [path: string, text: string][] {
  const saved = disk.read(path, path);
  if ('problem' in saved) return [[path, text]];
  const buffer = sourceOf(path, text);
  if (buffer.raw === saved.raw) return [];
  return [[path, saved.bom && !buffer.bom ? `\uFEFF${text}` : text]];
}
