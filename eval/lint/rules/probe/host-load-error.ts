import type { DeclaredPath, Plugin } from '../../../loader/model.ts';
import { ROOT_NAME } from '../../../runtime/observation.ts';
import { locate } from '../../../source/location.ts';
import { childPath, isWithin, pathBelow } from '../../../source/paths.ts';
import { manifestWith, skill } from '../../examples.ts';
import type { SameFault } from '../../rule.ts';
import { placeOfPlugin, type HostLoad, type ProbeRule } from './evidence.ts';
import { isLoaded } from './loaded.ts';

const REFUSED_FILE = [
  'invalid-json',
  'wrong-encoding',
  'invalid-manifest',
  'invalid-manifest-path',
  'invalid-plugin-name',
  'invalid-hook',
  'misplaced-hook-events',
  'invalid-mcp-server',
  'invalid-lsp-server',
  'invalid-monitor',
];

export const hostLoadError: ProbeRule = {
  id: 'host-load-error',
  stage: 'probe',
  severity: 'critical',
  why: 'Your own Claude Code reported an error as it loaded the installed plugin. It then drops that part, or the whole plugin. An error that loses none of your files is a WARNING.',
  bad: { ...manifestWith({ skills: './skills' }), ...skill(), '.gitignore': 'skills/\n' },
  good: { ...manifestWith({ skills: './skills' }), ...skill(), '.gitignore': 'build/\n' },
  *checkEvidence({ plugin, host }) {
    if (!host) return;
    const errors = host.isLoaded || host.errors.length > 0 ? host.errors : ['it gave no reason'];
    for (const error of errors) {
      const declared = host.isLoaded ? pathNamedIn(error, plugin) : undefined;
      const isHarmless = declared !== undefined && losesNothing(declared, plugin, host);
      const verb = isHarmless ? 'reports an error for' : host.isLoaded ? 'drops part of' : 'does not load';
      yield {
        at: declared?.data.at ?? placeOfPlugin(plugin),
        message: `Claude Code ${host.version} ${verb} the plugin: ${error}`,
        severity: isHarmless ? 'warning' : undefined,
        sameAs: [
          declared
            ? { rules: ['invalid-manifest-path', 'missing-manifest-path'], places: [declared.data.at] }
            : { rules: REFUSED_FILE, places: placesOf(error, plugin) },
        ],
        help: '"claude plugin validate" may say more; an install has only the files that git tracks',
      };
    }
  },
};

/** Claude Code names the file that it refuses, or else a server, or only says that it is about hooks. */
function placesOf(error: string, { folder, hookSets, mcpServers }: Plugin): SameFault['places'] {
  const path = /^\S+?\.json\b/.exec(error.split(`${ROOT_NAME}/`)[1] ?? '')?.[0];
  if (path) return [{ file: childPath(folder, path) }];
  const server = mcpServers.find(({ key }) => error.startsWith(`MCP server ${key} `));
  if (server) return [locate(server.file, server.span.start, server.span.end), server.keyAt];
  const hookFiles = [childPath(folder, 'hooks/hooks.json'), ...hookSets.map(({ events }) => events.file.path)];
  return /\bhooks?\b/i.test(error) ? hookFiles.map((file) => ({ file })) : [];
}

const pathNamedIn = (error: string, { declaredPaths, folder }: Plugin): DeclaredPath | undefined =>
  declaredPaths.find(({ written, path }) =>
    [
      `from ${written}:`,
      `${ROOT_NAME}/${pathBelow(folder, path)} (`,
      `${ROOT_NAME}/${pathBelow(folder, path)}/ (`,
    ].some((name) => error.includes(name)),
  );

/** The checkout has nothing at the path either, or what it has there is loaded by another way. */
function losesNothing({ path, target }: DeclaredPath, { documents }: Plugin, host: HostLoad): boolean {
  const there = documents.filter(({ file }) => isWithin(path, file.path));
  return target.kind === 'missing' || (there.length > 0 && there.every((document) => isLoaded(document, host)));
}
