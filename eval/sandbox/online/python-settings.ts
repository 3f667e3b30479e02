import type { Environment } from '../../core/environment.ts';
import { askTool, registryAt, type Registry } from './registry.ts';

/** The user's Python indexes, in the order in which a package is looked for: the extra ones, then the main one. */
export async function readPythonSettings(user: Environment, root: string): Promise<Registry[]> {
  const ask = (tool: string, args: string) =>
    askTool(tool, args.split(' '), { ...user, COLUMNS: '500', PIP_QUIET: '0' }, root);
  const askPip = async (args: string) => (await ask('pip3', args)) || ask('pip', args);
  const [pip, uv] = await Promise.all([
    askPip('config list'),
    // With nothing to resolve, it prints only its indexes.
    ask('uv', 'pip compile - --emit-index-url --no-header --offline --no-cache --color never'),
  ]);
  const all = (text: string, pattern: string) =>
    [...text.matchAll(new RegExp(pattern, 'gm'))].map(([, value = '']) => value);
  const ofPip = (key: string) =>
    [':env:', 'install', 'global'].flatMap((section) => all(pip, `^${section}\\.${key}='(.*)'`))[0]?.split(/\s|\\n/) ??
    [];
  const [main = all(await askPip('download --help'), String.raw`--index-url <url>.*?\(default (\S+)\)`)[0]] = [
    ...ofPip('index-url').filter(Boolean),
    ...all(uv, String.raw`^--index-url (\S+)`),
  ];
  const extras = [...all(uv, String.raw`^--extra-index-url (\S+)`), ...ofPip('extra-index-url')];
  return [...new Set([...extras, main ?? ''])].flatMap((address) => registryAt(address) ?? []);
}
