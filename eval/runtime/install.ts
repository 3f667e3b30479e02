import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';
import type { PluginParts, Project } from '../loader/model.ts';
import { explainFullDisk, makeFolder, removeFolder } from '../process/temporary-folder.ts';
import type { Policy } from '../sandbox/policy.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import type { FileSystem } from '../source/file-system.ts';
import { realPath } from '../source/find-program.ts';
import { copyForUse, copyPlugin } from './copy-plugin.ts';
import { fetchPackages, redirectPythonLocks } from './fetch-packages.ts';
import { Session, type Installed, type SessionOptions, type WorkingCopy } from './session.ts';
import { isSame, takeSnapshot, type Snapshot } from './snapshot.ts';

/** A plugin, and where it comes from: the disk or a commit, which is only read. */
export interface PluginSource extends Pick<Project, 'isGitIgnored' | 'marketplace'> {
  readonly files: FileSystem;
  readonly plugin: PluginParts;
  /** Another copy of the plugin, whose packages stand in where this one has none, as in a commit. */
  readonly packagesFrom?: Installed;
}

export const NO_PLUGIN: PluginParts = {
  kind: 'plugin',
  name: 'none',
  folder: '',
  declaredPaths: [],
  documents: [],
  workflows: [],
  hookSets: [],
  hooks: [],
  mcpServers: [],
  lspServers: [],
  monitorLists: [],
  settings: [],
  unloaded: [],
};

interface Spare extends WorkingCopy {
  readonly space: boolean;
  /** The copy as it was made. */
  readonly snapshot: Snapshot;
}

/** One step of a path, whatever the manifest says. */
const folderName = (text: string): string => text.replace(/[^\w.-]|^\./g, '-').slice(0, 100);

/**
 * A plugin, installed once for a run. Each session has a sandbox to itself, with a working copy of the plugin. A later
 * session takes over both, unless the copy was changed.
 */
export class Installation implements Installed {
  readonly plugin: PluginParts;
  readonly id: string;
  readonly files: readonly string[];
  readonly isOnline: boolean;
  lacksPackages = false;
  installProblem?: string;
  readonly #steps: readonly string[];
  readonly #sandboxes = new Set<Sandbox>();
  readonly #spares: Spare[] = [];

  private constructor(
    { plugin, marketplace }: Pick<PluginSource, 'plugin' | 'marketplace'>,
    private readonly policy: Policy,
    readonly folder: string,
    private readonly others: readonly Installed[] = [],
  ) {
    const from = marketplace?.data.get('name').string || 'local';
    const version = plugin.manifest?.get('version').string || plugin.entry?.get('version').string || 'unknown';
    this.plugin = plugin;
    this.id = `${plugin.name}@${from}`;
    this.files = [...takeSnapshot(folder).keys()];
    this.isOnline = policy.mirror !== undefined;
    this.#steps = [from, plugin.name, version].map(folderName);
  }

  static async open(source: PluginSource, policy: Policy): Promise<Installation> {
    const { files, plugin, isGitIgnored } = source;
    const folder = await makeFolder('install');
    try {
      const lockfile = copyPlugin(files, plugin.folder, folder, isGitIgnored);
      const installation = new Installation(source, policy, folder);
      if (lockfile) await installation.#providePackages(lockfile, source.packagesFrom);
      return installation;
    } catch (error) {
      await removeFolder(folder);
      throw cannotInstall(plugin, error);
    }
  }

  /** For sessions that take any number of plugins. It has no files itself, and its sandboxes can read those of `others`. */
  static async beside(others: readonly Installed[], policy: Policy): Promise<Installation> {
    return new Installation({ plugin: NO_PLUGIN }, policy, await makeFolder('install'), others);
  }

  warnOfPackages(warn: (message: string) => void): void {
    const advice = this.installProblem ?? 'install them in its folder, or add --online';
    if (this.lacksPackages) warn(`${this.plugin.name} ran without its packages; ${advice}`);
  }

  /** The caller closes it. */
  async openSession(options: SessionOptions = {}): Promise<Session> {
    const { space = false } = options;
    const index = this.#spares.findIndex((each) => each.space === space);
    const spare = (index >= 0 && this.#spares.splice(index, 1)[0]) || (await this.#openSandbox(space));
    try {
      return new Session(this, spare, options, () => this.#takeBack(spare));
    } catch (error) {
      await this.#closeSandbox(spare.sandbox);
      throw explainFullDisk(error);
    }
  }

  async withSession<T>(options: SessionOptions, use: (session: Session) => Promise<T>): Promise<T> {
    const session = await this.openSession(options);
    return use(session).finally(() => session.close());
  }

  /** Ends all of the plugin's code, and removes its files. */
  async close(): Promise<void> {
    await Promise.all([...this.#sandboxes].map((sandbox) => this.#closeSandbox(sandbox)));
    await removeFolder(this.folder);
  }

  async #providePackages(lockfile: string, lender?: Installed): Promise<void> {
    const { folder, policy } = this;
    if (policy.mirror) {
      this.installProblem = await fetchPackages(folder, lockfile, policy, policy.mirror);
      if (this.installProblem === undefined) return;
    }
    const [own, lent] = [join(folder, 'node_modules'), lender && join(lender.folder, 'node_modules')];
    this.lacksPackages = !existsSync(own);
    if (this.lacksPackages && lent && existsSync(lent)) cpSync(lent, own, { recursive: true, verbatimSymlinks: true });
  }

  async #openSandbox(space: boolean): Promise<Spare> {
    const sandbox = await Sandbox.open(
      this.policy,
      [this, ...this.others].map(({ folder }) => folder),
    );
    this.#sandboxes.add(sandbox);
    const folder = join(sandbox.folder, space ? 'my files' : 'files');
    const cache = join(folder, '.claude', 'plugins', 'cache');
    const root = join(cache, ...this.#steps);
    try {
      copyForUse(this.folder, root);
      if (this.isOnline) redirectPythonLocks(root, sandbox.gateway.url);
    } catch (error) {
      throw cannotInstall(this.plugin, error);
    }
    return { sandbox, folder, cache, root, space, snapshot: takeSnapshot(root) };
  }

  async #takeBack(spare: Spare): Promise<void> {
    const { sandbox, root, snapshot } = spare;
    await sandbox.clear();
    if (sandbox.isOpen && realPath(root) === root && isSame(snapshot, takeSnapshot(root))) this.#spares.push(spare);
    else await this.#closeSandbox(sandbox);
  }

  async #closeSandbox(sandbox: Sandbox): Promise<void> {
    await sandbox.close();
    this.#sandboxes.delete(sandbox);
  }
}

function cannotInstall({ name }: PluginParts, error: unknown): unknown {
  const known = explainFullDisk(error);
  return codeOf(known) ? new UsageError(`cannot install ${name}: ${messageOf(error)}`) : known;
}
