// When Claude Code 2.1.358 installs a plugin's npm packages. test/e2e/packages.test.ts checks it.
import { isDeepStrictEqual } from 'node:util';
import { parse as parseWithCommas } from 'jsonc-parser';
import { LOCKFILES } from '../core/host/files.ts';
import { jsonIn, parseObject, recordIn, type JsonObject } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import type { FileTree } from '../source/file-tree.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { childPath } from '../source/paths.ts';

/** For a plugin that has a package.json and a lockfile. */
export interface PackageInstall {
  /** The name of the one that counts. */
  readonly lockfile: string;
  /** What package.json lists, and all else that an npm lockfile puts at the top of node_modules. */
  readonly names: ReadonlySet<string>;
  /** Why the whole install is skipped. */
  readonly obstacle?: Obstacle;
  /** The packages that have an install script, which is never run, by their folder: `node_modules/…`. */
  readonly scripted: ReadonlyMap<string, JsonObject>;
}

interface Obstacle {
  readonly reason: string;
  readonly cure: string;
  /** The keys of the value in package.json that is at fault. */
  readonly keys?: readonly string[];
}

export const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

/** A version, a range or a tag, perhaps of another name. */
const FROM_REGISTRY = /^(npm:(@[^/]+\/)?)?(?!\.|.*\.(tgz|tar|tar\.gz)$)[^:/\\]*$/;
const BUNDLE = 'take every package from a registry, or bundle the scripts';

export function readPackageInstall(tree: FileTree, folder: string): PackageInstall | undefined {
  const lockfile = LOCKFILES.find((name) => tree.isFile(childPath(folder, name)));
  if (lockfile === undefined || !tree.isFile(childPath(folder, 'package.json'))) return undefined;
  const read = (name: string) => tree.glance(childPath(folder, name), INPUT_LIMITS.dataBytes)?.text;
  const manifest = parseObject(read('package.json') ?? '');
  const text = lockfile === 'bun.lockb' ? '' : read(lockfile);
  const lock = recordIn(lockfile === 'bun.lock' ? parseBunLock(text) : jsonIn(text ?? ''));
  const entries = Object.entries(recordIn(lock.packages)).map(([key, value]) => [key, recordIn(value)] as const);
  const locked = entries.flatMap(([key]) => /^node_modules\/((?:@[^/]+\/)?[^/]+)$/.exec(key)?.[1] ?? []);
  return {
    lockfile,
    names: new Set([...dependenciesOf(manifest).map(({ name }) => name), ...locked]),
    // Of a lockfile past our limit, nothing is known.
    obstacle: text === undefined ? undefined : obstacleIn(manifest, lock, lockfile),
    scripted: new Map(entries.filter(([key, { hasInstallScript }]) => key && hasInstallScript)),
  };
}

function parseBunLock(text = ''): unknown {
  try {
    return parseWithCommas(text);
  } catch {
    // It is nested too deeply.
    return undefined;
  }
}

/** A package that is also optional is only that. */
const dependenciesOf = (manifest: JsonObject) =>
  DEPENDENCY_FIELDS.flatMap((field) =>
    Object.entries(recordIn(manifest[field])).map(([name, range]) => ({ field, name, range: String(range) })),
  ).filter(
    ({ field, name }) => field !== 'dependencies' || !Object.hasOwn(recordIn(manifest.optionalDependencies), name),
  );

function obstacleIn(manifest: JsonObject, lock: JsonObject, lockfile: string): Obstacle | undefined {
  const isBun = lockfile.startsWith('bun');
  const renew = `run "${isBun ? 'bun' : 'npm'} install", and commit ${lockfile}`;
  if (lockfile === 'bun.lockb')
    return {
      reason: 'bun.lockb is a binary lockfile',
      cure: 'run "bun install --save-text-lockfile", and commit bun.lock',
    };
  if (!isBun && manifest.overrides !== undefined)
    return {
      reason: 'package.json has "overrides"',
      cure: 'remove "overrides", or bundle the scripts',
      keys: ['overrides'],
    };
  const listed = dependenciesOf(manifest);
  const foreign = listed.find(({ range }) => !FROM_REGISTRY.test(range));
  if (foreign)
    return {
      reason: `${quote(foreign.name)} does not come from a registry`,
      cure: BUNDLE,
      keys: [foreign.field, foreign.name],
    };
  if (!isBun && lock.lockfileVersion !== 2 && lock.lockfileVersion !== 3)
    return { reason: `${lockfile} is not of lockfileVersion 2 or 3`, cure: `with npm 7 or later, ${renew}` };
  const { '': own, ...others } = recordIn(isBun ? lock.workspaces : lock.packages);
  const asSet = (list: typeof listed) => new Set(list.map((each) => JSON.stringify(each)));
  if (!isDeepStrictEqual(asSet(listed), asSet(dependenciesOf(recordIn(own)))))
    return { reason: `package.json and ${lockfile} list different dependencies`, cure: renew };
  for (const [key, entry] of Object.entries(others)) {
    const fault = isBun ? 'is a workspace' : faultOfEntry(key, recordIn(entry));
    if (fault) return { reason: `${quote(key)} in ${lockfile} ${fault}`, cure: BUNDLE };
  }
  return undefined;
}

function faultOfEntry(key: string, { link, inBundle, resolved, integrity }: JsonObject): string | undefined {
  if (link || !key.startsWith('node_modules/')) return 'is a local folder';
  if (inBundle) return 'is bundled in another package';
  if (resolved === undefined) return undefined;
  if (!/^https?:/.test(String(resolved))) return 'does not come from a registry';
  return integrity ? undefined : 'has no "integrity"';
}
