import { locate, topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const HELP = 'save it as UTF-8 without a byte-order mark';

export const wrongEncoding: Rule = {
  id: 'wrong-encoding',
  severity: 'critical',
  why: 'Claude Code reads every file as UTF-8. It makes nothing of UTF-16, and rejects a byte-order mark in the JSON of hooks, MCP servers, monitors and settings. A legacy code page loses only its accents, and gets a WARNING.',
  bad: { 'hooks/hooks.json': '\uFEFF{ "hooks": {} }\n' },
  good: { ...skill(), 'hooks/hooks.json': '{ "hooks": {} }\n' },
  *checkProject({ plugins, json }) {
    const read = [
      ...plugins.flatMap(({ documents }) => documents.map(({ file }) => file)),
      ...json.filter(({ role }) => role === 'host').map(({ file }) => file),
    ];
    for (const file of read) {
      if (file.encoding === 'UTF-16')
        yield {
          at: topOf(file.path),
          message: 'the file is saved as UTF-16, which Claude Code cannot read',
          help: HELP,
        };
      else if (file.encoding !== 'UTF-8') {
        const at = locate(file, file.text.search(/\P{ASCII}/u));
        yield {
          at,
          message: 'the file is not UTF-8, so Claude Code garbles this character',
          help: HELP,
          severity: 'warning',
        };
      }
    }
    for (const { kind, manifest, entry, hookSets, mcpServers, monitorLists, settings } of plugins) {
      if (kind !== 'plugin') continue;
      for (const { file } of [
        ...hookSets.flatMap((set) => set.file ?? []),
        ...mcpServers,
        ...monitorLists,
        ...settings,
      ]) {
        if (!file.bom || file.encoding !== 'UTF-8' || file === manifest?.file || file === entry?.file) continue;
        yield {
          at: topOf(file.path),
          message: 'Claude Code rejects this file, as it starts with a byte-order mark',
          help: HELP,
        };
      }
    }
  },
};
