// The user's own npm registries. npm hides their credentials when asked, so its files are read: https://docs.npmjs.com/cli/configuring-npm/npmrc
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeOf, type Environment } from '../../core/environment.ts';
import { parseObject } from '../../core/objects.ts';
import { readSource } from '../../source/source-file.ts';
import { askTool, basicAuthorization, registryAt, type Registry } from './registry.ts';

/** Gives the registry of a package. */
export type NpmRegistries = (name: string) => Registry | undefined;

/** `root` is the folder that is being checked. */
export async function readNpmSettings(user: Environment, root: string): Promise<NpmRegistries> {
  const env = withoutProjectSettings(user, root);
  const variables = new Map(
    Object.entries(env).flatMap(([name, value]) =>
      /^npm_config_/i.test(name) && value ? [[keyOf(name.slice(11)), value] as const] : [],
    ),
  );
  const said = parseObject(await askTool('npm', ['config', 'list', '--json', '--global'], env, root));
  const home = homeOf(env);
  const files = [said.globalconfig, variables.get('userconfig') ?? (home && join(home, '.npmrc'))];
  const settings = new Map([
    ...files.flatMap((file) => (typeof file === 'string' ? [...readNpmrc(file, env)] : [])),
    ...variables,
  ]);
  return (name) => {
    const scope = /^@[^/]+/.exec(name)?.[0];
    const registry = registryAt(
      (scope && settings.get(`${scope}:registry`)) || (settings.get('registry') ?? String(said.registry)),
    );
    return (
      registry && { ...registry, authorization: authorizationFor(registry.url, settings) ?? registry.authorization }
    );
  };
}

/**
 * `npm run`, `npx` and their kin pass on their project's settings as variables in lower case, and that project may be
 * the plugin. So those variables count only when no project can have set them.
 */
function withoutProjectSettings(user: Environment, root: string): Environment {
  const { npm_execpath: starter, npm_config_local_prefix: project = root } = user;
  const hasNpmrc = project !== homeOf(user) && existsSync(join(project, '.npmrc'));
  if (starter === undefined || (/np[mx]-cli\.js$/.test(starter) && !hasNpmrc)) return user;
  return Object.fromEntries(Object.entries(user).filter(([name]) => !name.startsWith('npm_config_')));
}

const keyOf = (name: string): string => (name.startsWith('//') ? name : name.replace(/(?!^)_/g, '-').toLowerCase());

function readNpmrc(path: string, env: Environment): Map<string, string> {
  const source = readSource(path, path);
  const fill = (text = '') =>
    text
      .trim()
      .replace(/^(["'])(.*)\1$|\s*[;#].*/, '$2')
      .replace(/\$\{(\w+)\??\}/g, (_, name: string) => env[name] ?? '');
  const lines = 'text' in source ? [...source.text.matchAll(/^[ \t]*([^\s;#=][^=\n]*)=(.*)/gm)] : [];
  return new Map(lines.map(([, key, value]) => [fill(key), fill(value)]));
}

/** The credential of the longest path that the registry lies under. */
function authorizationFor({ host, pathname }: URL, settings: ReadonlyMap<string, string>): string | undefined {
  for (let place = `//${host}${pathname}`; place !== '//'; place = place.replace(/([^/]+|\/)$/, '')) {
    const [token, pair, name, password] = ['_authToken', '_auth', 'username', '_password'].map((key) =>
      settings.get(`${place}:${key}`),
    );
    if (token) return `Bearer ${token}`;
    if (pair) return `Basic ${pair}`;
    if (name && password) return basicAuthorization(name, Buffer.from(password, 'base64').toString());
  }
  return undefined;
}
