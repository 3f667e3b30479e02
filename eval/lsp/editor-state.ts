import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver';
import type { Environment } from '../core/environment.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Finding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { findRoot } from '../loader/find-root.ts';
import { statusOf } from '../source/file-system.ts';
import { isInside, leavesRoot, reportPath } from '../source/paths.ts';
import { SETTLE_MS } from '../source/watched-files.ts';
import { failureNotices, skippedNotice, toDiagnostic } from './diagnostics.ts';
import { LiveRoot, type Check } from './live-root.ts';

export interface OpenFile {
  /** As the editor spells it. */
  readonly uri: string;
  readonly version: number;
  readonly text: string;
}

interface Client {
  publish(params: PublishDiagnosticsParams): void;
  logError(message: string): void;
}

interface Result {
  readonly check?: Check;
  /** By absolute path. */
  readonly marks: ReadonlyMap<string, readonly { readonly finding?: Finding; readonly diagnostic: Diagnostic }[]>;
  readonly versions: ReadonlyMap<string, number>;
}

/** A root around the edited one waits for a pause in the typing. */
const PAUSE_MS = 300;

/** Keeps each root that governs an open file or folder checked. Paths are absolute, with links followed. */
export class EditorState {
  private readonly files = new Map<string, OpenFile>();
  private readonly folders = new Set<string>();
  private readonly roots = new Map<string, LiveRoot>();
  private readonly results = new Map<string, Result>();
  private readonly stale = new Set<string>();
  /** What the editor was last told of each URI. */
  private told = new Map<string, string>();
  private mustFindRoots = false;
  private timer?: NodeJS.Timeout;
  private editTimer?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly env: Environment,
    private readonly client: Client,
  ) {}

  changeFolders(added: readonly string[], removed: readonly string[] = []): void {
    for (const folder of removed) this.folders.delete(folder);
    for (const folder of added) this.folders.add(folder);
    this.mustFindRoots = true;
    this.schedule();
  }

  /** With no `file`, it was closed. */
  changeFile(path: string, file?: OpenFile): void {
    const isEdit = file !== undefined && this.files.has(path);
    if (file) this.files.set(path, file);
    else this.files.delete(path);
    for (const [folder, root] of this.roots) {
      const inRoot = reportPath(folder, path);
      if (isEdit ? root.dependsOn(inRoot) : !leavesRoot(inRoot)) this.stale.add(folder);
    }
    this.mustFindRoots ||= !isEdit;
    this.schedule(isEdit ? PAUSE_MS : 0);
    if (!isEdit) return;
    // The timer lets the keys that were typed during a run all arrive before the next.
    clearTimeout(this.editTimer);
    this.editTimer = setTimeout(() => this.inTurn(() => this.refresh(this.innermostRoot(path))));
  }

  /** The editor knows that the disk has changed. */
  reread(): void {
    for (const [folder, root] of this.roots) {
      root.forgetDisk();
      this.stale.add(folder);
    }
    this.mustFindRoots = true;
    this.schedule();
  }

  /** Calls `use` with a file's findings, once they are up to date. No run starts until it is done. */
  withFindings<Answer>(
    path: string,
    use: (marks: { finding: Finding; diagnostic: Diagnostic }[], check: Check) => Answer | Promise<Answer>,
  ): Promise<Answer | undefined> {
    return this.inTurn(async () => {
      await this.refresh();
      const { check, marks } = this.resultFor(path) ?? {};
      const found = marks?.get(path)?.flatMap(({ finding, diagnostic }) => (finding ? { finding, diagnostic } : []));
      return check && found && use(found, check);
    });
  }

  uriOf(path: string): string {
    return this.files.get(path)?.uri ?? pathToFileURL(path).href;
  }

  textOf(path: string): string | undefined {
    return this.files.get(path)?.text;
  }

  async close(): Promise<void> {
    this.files.clear();
    this.changeFolders([], [...this.folders]);
    for (const timer of [this.timer, this.editTimer]) clearTimeout(timer);
    await this.inTurn(() => this.refresh());
  }

  private schedule(delay = 0): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.inTurn(() => this.refresh()), delay);
  }

  private inTurn<Answer>(work: () => Promise<Answer>): Promise<Answer | undefined> {
    const answer = this.queue.then(work).catch((error: unknown) => this.logCrash(error));
    this.queue = answer;
    return answer;
  }

  private logCrash(error: unknown): undefined {
    this.client.logError(error instanceof Error ? `${error.stack}` : String(error));
  }

  private async refresh(only?: string): Promise<void> {
    if (!this.mustFindRoots && this.stale.size === 0) return;
    if (this.mustFindRoots) await this.findRoots();
    for (const [folder, root] of this.roots)
      if ((only ?? folder) === folder && this.stale.delete(folder)) this.results.set(folder, await this.run(root));
    this.publish();
  }

  private async findRoots(): Promise<void> {
    this.mustFindRoots = false;
    const wanted = new Set([...this.folders, ...this.files.keys()].flatMap((path) => this.rootOf(path) ?? []));
    for (const folder of [...wanted].filter((each) => !this.roots.has(each))) {
      const onDiskChange = () => {
        this.stale.add(folder);
        this.mustFindRoots = true;
        this.schedule(SETTLE_MS);
      };
      this.roots.set(folder, new LiveRoot(folder, this.env, onDiskChange));
      this.stale.add(folder);
    }
    for (const [folder, root] of this.roots) {
      if (wanted.has(folder)) continue;
      for (const each of [this.roots, this.results, this.stale]) each.delete(folder);
      await root.close();
    }
  }

  /** One folder that cannot be read must not stop the others. */
  private rootOf(path: string): string | undefined {
    try {
      return findRoot(path, this.env);
    } catch (error) {
      this.client.logError(`${path} is not checked: ${messageOf(error)}`);
      return undefined;
    }
  }

  private async run(root: LiveRoot): Promise<Result> {
    const open = [...this.files].filter(([path]) => isInside(root.folder, path));
    const buffers = new Map(open.map(([path, { text }]) => [reportPath(root.folder, path), text]));
    const versions = new Map(open.map(([path, { version }]) => [path, version]));
    const byPath = <Mark extends { file: string }>(marks: Mark[]) =>
      groupBy(marks, ({ file }) => join(root.folder, file));
    try {
      const check = await root.check(buffers);
      // A finding that was reached through a link is shown in the file itself.
      const realOf = (path: string) => {
        const real = statusOf(check.files, path)?.real;
        return real === undefined || leavesRoot(real) ? path : real;
      };
      const marks = [
        ...[...groupBy(check.findings, ({ file }) => file)].flatMap(([path, findings]) => {
          const file = realOf(path);
          const source = check.pass.project.sources.get(path);
          return findings.map((finding) => ({
            file,
            finding,
            diagnostic: toDiagnostic(finding, source, buffers.get(file)),
          }));
        }),
        ...check.skipped.map((each) => ({ file: realOf(each.file), diagnostic: skippedNotice(each) })),
      ];
      return { check, marks: byPath(marks), versions };
    } catch (error) {
      if (!(error instanceof UsageError)) this.logCrash(error);
      return { marks: byPath(failureNotices(messageOf(error), buffers.keys())), versions };
    }
  }

  /** Where one root lies in another, the inner one speaks for its files. */
  private innermostRoot(path: string): string | undefined {
    const around = [...this.roots.keys()].filter((folder) => isInside(folder, path));
    return around.sort((a, b) => b.length - a.length)[0];
  }

  private resultFor(path: string): Result | undefined {
    return this.results.get(this.innermostRoot(path) ?? '');
  }

  private publish(): void {
    const earlier = this.told;
    this.told = new Map();
    const marked = [...this.results.values()].flatMap(({ marks }) => [...marks.keys()]);
    for (const path of new Set([...marked, ...this.files.keys()])) {
      const result = this.resultFor(path);
      const diagnostics = result?.marks.get(path)?.map(({ diagnostic }) => diagnostic) ?? [];
      const params = { uri: this.uriOf(path), version: result?.versions.get(path), diagnostics };
      this.told.set(params.uri, JSON.stringify(params));
    }
    // First, since an editor may take an old spelling and a new one for the same file.
    for (const uri of earlier.keys()) if (!this.told.has(uri)) this.client.publish({ uri, diagnostics: [] });
    for (const [uri, params] of this.told)
      if (params !== earlier.get(uri)) this.client.publish(JSON.parse(params) as PublishDiagnosticsParams);
  }
}
