import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { dirname, join, resolve, sep } from 'node:path';
import { redactorOf } from '../core/credentials.ts';
import type { Environment } from '../core/environment.ts';
import { briefly, UsageError } from '../core/errors.ts';
import type { JsonObject } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import type { PluginParts } from '../loader/model.ts';
import { removeFolder } from '../process/temporary-folder.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { realPath } from '../source/find-program.ts';
import { isInside } from '../source/paths.ts';
import { readSource } from '../source/source-file.ts';
import { copyForUse } from './copy-plugin.ts';
import { EMPTY_REPOSITORY } from './empty-repository.ts';
import { DATA_NAME, PROJECT_NAME, ROOT_NAME, type Observation } from './observation.ts';
import { observe, type Running, type RunOptions } from './observe.ts';
import { takeSnapshot, writtenBetween } from './snapshot.ts';

export interface Installed {
  readonly plugin: PluginParts;
  /** As Claude Code names the installed plugin: `name@marketplace`. */
  readonly id: string;
  /** Holds the plugin as it was installed, which its code can only read. */
  readonly folder: string;
  /** Its files, from its folder, without packages and caches. */
  readonly files: readonly string[];
  /** An install would fetch packages that the checkout lacks, so a failed import proves nothing. */
  readonly lacksPackages: boolean;
  /** Its code can fetch packages. */
  readonly isOnline: boolean;
  /** Why, under `--online`, its locked packages could not be fetched. */
  readonly installProblem?: string;
}

/** The copy of a plugin that is run, and its sandbox. */
export interface WorkingCopy {
  readonly sandbox: Sandbox;
  /** Holds the copy and the sessions' homes. */
  readonly folder: string;
  /** What `~/.claude/plugins/cache` leads to. */
  readonly cache: string;
  readonly root: string;
}

export interface SessionOptions {
  /** Text by path. A path is in the project, unless it starts with `~/` or `${CLAUDE_PLUGIN_DATA}/`. */
  readonly files?: Readonly<Record<string, string>>;
  readonly userConfig?: JsonObject;
  /** Variables that the user is taken to have set. */
  readonly env?: Environment;
  /** Puts a space in the paths of the plugin and the home, as many users have. */
  readonly space?: boolean;
}

/** A program to start in a session. */
export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  /** By default, the project. */
  readonly cwd?: string;
  /** Added to the session's. Undefined takes a variable away. */
  readonly env?: Environment;
  /** With none, standard input stays open. */
  readonly input?: string;
}

/** One conversation of a user who has installed the plugin: their home, their project and what Claude Code keeps. */
export class Session {
  readonly id = randomUUID();
  /** The value of CLAUDE_PLUGIN_ROOT. */
  readonly root: string;
  readonly home: string;
  readonly project: string;
  /** The value of CLAUDE_PLUGIN_DATA. */
  readonly data: string;
  /** It is written when an event is fired. */
  readonly transcript: string;
  /** What Claude Code itself would be started with. */
  readonly env: Environment;
  /** The user's values for the manifest's `userConfig`. A hook gets no `default` that was not saved. */
  readonly userConfig: JsonObject;
  /** Each path that differs from run to run, with what stands for it. */
  readonly #names: readonly (readonly [string, string])[];
  /** The texts from which its code may have a credential. It may print one without the name that gives it away. */
  readonly #sources = new Set<string>();
  #closed?: Promise<void>;

  constructor(
    readonly installed: Installed,
    private readonly copy: WorkingCopy,
    { files = {}, userConfig = {}, env = {} }: SessionOptions,
    private readonly release: () => Promise<void>,
  ) {
    const { sandbox, folder, cache, root } = copy;
    const home = (this.home = join(folder, `home-${this.id.slice(0, 8)}`));
    const project = (this.project = join(home, 'project'));
    const projectName = project.replace(/[^a-zA-Z0-9]/g, '-').slice(-200);
    this.root = root;
    this.data = join(home, '.claude', 'plugins', 'data', installed.id.replace(/[^\w-]/g, '-').slice(0, 200));
    this.transcript = join(home, '.claude', 'projects', projectName, `${this.id}.jsonl`);
    this.env = sandbox.environment(home, env);
    this.userConfig = userConfig;
    this.#names = [
      [root, ROOT_NAME],
      [installed.folder, ROOT_NAME],
      [this.data, DATA_NAME],
      [project, PROJECT_NAME],
      [home, '~'],
      [sandbox.folder, '…'],
      [projectName, 'project'],
      [this.id, '${CLAUDE_SESSION_ID}'],
      [sandbox.gateway.url, 'http://127.0.0.1'],
    ];
    const { hooks, mcpServers } = installed.plugin;
    const declared = [...hooks.map(({ handler }) => handler), ...mcpServers].map(({ value }) => value);
    this.#sources.add(textOf([declared, env, userConfig, files]));

    mkdirSync(this.data, { recursive: true });
    symlinkSync(cache, join(home, '.claude', 'plugins', 'cache'), 'junction');
    // The hooks of a `.claude` folder run in the project that holds it.
    if (installed.plugin.kind === 'project') copyForUse(installed.folder, project);
    for (const [path, content] of EMPTY_REPOSITORY) writeFile(join(project, '.git', path), content);
    for (const [path, text] of Object.entries(files)) {
      try {
        this.write(this.placeOf(path), text);
      } catch (error) {
        throw new UsageError(`cannot write the starting file ${quote(path)}: ${briefly(error)}`);
      }
    }
  }

  start({ program, args, cwd = this.project, env, input }: Launch, options: RunOptions): Running {
    const { folder, files } = this.installed;
    const words = [program, ...args].join(' ');
    for (const script of files.filter((file) => words.includes(file))) {
      const source = readSource(join(folder, script), script);
      if ('text' in source) this.#sources.add(source.text);
    }
    return observe({ program, args, cwd, env: { ...this.env, ...env, ...options.env } }, input, options, {
      sandbox: this.copy.sandbox,
      watchFiles: () => this.#watchFiles(),
      showerOf: (texts) => this.#showerOf(texts),
    });
  }

  async run(launch: Launch, options: RunOptions): Promise<Observation> {
    return this.start({ input: '', ...launch }, options).done;
  }

  /** Gives a URL that works inside the sandbox, whose requests `handler` answers in our own process. */
  serve(handler: RequestListener): string {
    const { gateway } = this.copy.sandbox;
    gateway.handler = handler;
    return gateway.url;
  }

  /** A text of this session as an observation would give it. Call it before the text is cut. */
  readonly show = (text: string): string => this.#showerOf([text])(text);

  /** The absolute path of a file that is named as in `SessionOptions.files`. */
  placeOf(path: string): string {
    const [, start, rest = path] = /^(~|\$\{CLAUDE_PLUGIN_DATA\})\/(.*)$/s.exec(path) ?? [];
    const folder = start === undefined ? this.project : start === '~' ? this.home : this.data;
    const place = resolve(folder, rest);
    if (!isInside(folder, place)) throw new UsageError(OUTSIDE);
    return place;
  }

  /** We are not confined, so no link that the plugin's code has made may lead our write out of its folders. */
  write(path: string, content: string): void {
    let folder = dirname(path);
    while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
    if (![this.home, this.root].some((own) => isInside(own, realPath(folder)))) throw new UsageError(OUTSIDE);
    rmSync(path, { force: true });
    writeFile(path, content);
  }

  /** Ends all that still runs, and removes the home. */
  close(): Promise<void> {
    // The home goes in the background, since on some disks that takes longer than the next hook does.
    return (this.#closed ??= this.release().then(() => {
      if (realPath(this.home) === this.home) void removeFolder(this.home);
    }));
  }

  #watchFiles(): () => string[] {
    const watched = [this.root, this.home].map((folder) => ({ folder, before: takeSnapshot(folder) }));
    return () =>
      watched.flatMap(({ folder, before }) =>
        writtenBetween(before, takeSnapshot(folder)).map((path) => `${folder}/${path}`),
      );
  }

  #showerOf(texts: readonly string[]): (text: string) => string {
    const normalize = (text: string) =>
      this.#names.reduce(
        (shown, [path, name]) => spellingsOf(path).reduce((rest, each) => rest.split(each).join(name), shown),
        text,
      );
    const redact = redactorOf([...this.#sources, ...texts.map(normalize)].join('\n'));
    return (text) => redact(normalize(text));
  }
}

const OUTSIDE = "it is outside the session's folders";

/** As it is, in JSON, with forward slashes, and in a URL. */
export function spellingsOf(path: string): string[] {
  const forward = path.replaceAll(sep, '/');
  return [...new Set([path, JSON.stringify(path).slice(1, -1), forward, encodeURI(forward)])];
}

/** Each name stays beside its value, and no quote is escaped. */
const textOf = (value: unknown): string => JSON.stringify(value).replace(/\\(["\\])/g, '$1');

function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: content.indexOf('#!') === 0 ? 0o755 : 0o644 });
}
