import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, symlinkSync, writeFileSync, cpSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Environment } from '../core/environment.ts';
import { briefly, UsageError } from '../core/errors.ts';
import type { JsonObject } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import { isInside } from '../source/paths.ts';
import { throwawayEnvironment } from './environment.ts';
import { folderName, type Installation } from './install.ts';

/** One conversation of a user who has installed the plugin: their home, their project and what the host keeps. */
export interface Session {
  readonly installed: Installation;
  readonly id: string;
  readonly home: string;
  readonly project: string;
  /** The value of CLAUDE_PLUGIN_DATA. */
  readonly data: string;
  /** It is written when an event is fired. */
  readonly transcript: string;
  /** What the host itself would be started with. */
  readonly env: Environment;
  /** The user's values for the manifest's `userConfig`. The host hands a hook no `default` that was not saved. */
  readonly userConfig: JsonObject;
}

export interface SessionOptions {
  /** Text by path. A path is in the project, unless it starts with `~/` or `${CLAUDE_PLUGIN_DATA}/`. */
  readonly files?: Readonly<Record<string, string>>;
  readonly userConfig?: JsonObject;
  /** Variables that the user is taken to have set. */
  readonly env?: Environment;
}

/** `user` is our own environment, of which the session gets only what programs need to start. */
export function openSession(installed: Installation, user: Environment, options: SessionOptions = {}): Session {
  const id = randomUUID();
  const home = join(installed.folder, `home-${id.slice(0, 8)}`);
  const project = join(home, 'project');
  const data = join(home, '.claude', 'plugins', 'data', folderName(installed.id));
  const temporary = join(home, 'tmp');
  const session: Session = {
    installed,
    id,
    home,
    project,
    data,
    transcript: join(home, '.claude', 'projects', project.replace(/[^a-zA-Z0-9]/g, '-').slice(-200), `${id}.jsonl`),
    env: { ...throwawayEnvironment(user, home, temporary), ...options.env },
    userConfig: options.userConfig ?? {},
  };
  for (const folder of [data, temporary]) mkdirSync(folder, { recursive: true });
  symlinkSync(installed.cache, join(home, '.claude', 'plugins', 'cache'), 'junction');
  // The hooks of a `.claude` folder run in the project that holds it.
  if (installed.plugin.kind === 'project') cpSync(installed.root, project, { recursive: true, verbatimSymlinks: true });
  for (const [path, content] of REPOSITORY) writeFile(join(project, '.git', path), content);
  for (const [path, text] of Object.entries(options.files ?? {})) {
    try {
      writeFile(placeOf(session, path), text);
    } catch (error) {
      throw new UsageError(`cannot write the starting file ${quote(path)}: ${briefly(error)}`);
    }
  }
  return session;
}

/** The absolute path of a session's file, named as in `SessionOptions.files`. */
function placeOf({ home, project, data }: Session, path: string): string {
  const [, start, rest = path] = /^(~|\$\{CLAUDE_PLUGIN_DATA\})\/(.*)$/s.exec(path) ?? [];
  const folder = start === undefined ? project : start === '~' ? home : data;
  const place = resolve(folder, rest);
  if (!isInside(folder, place)) throw new UsageError("it is outside the session's folders");
  return place;
}

/** Only for the files of a session, which nobody keeps. */
export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: content.indexOf('#!') === 0 ? 0o755 : 0o644 });
}

/** A git repository with one empty commit on main. `git init` would take longer than most hooks do. */
const REPOSITORY = ((): [string, string | Buffer][] => {
  const who = 'User <user@example.com> 1700000000 +0000';
  const body = `tree 4b825dc642cb6eb9a060e54bf8d69288fbee4904\nauthor ${who}\ncommitter ${who}\n\nStart\n`;
  const commit = `commit ${body.length}\0${body}`;
  const hash = createHash('sha1').update(commit).digest('hex');
  return [
    ['HEAD', 'ref: refs/heads/main\n'],
    ['config', '[user]\nname = User\nemail = user@example.com\n'],
    ['refs/heads/main', `${hash}\n`],
    [`objects/${hash.slice(0, 2)}/${hash.slice(2)}`, deflateSync(commit)],
  ];
})();
