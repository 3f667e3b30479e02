import { componentFields } from '../../../loader/declared-paths.ts';
import { marketplaceOf, skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const conflictingManifests: Rule = {
  id: 'conflicting-manifests',
  severity: 'critical',
  why: 'An entry with `"strict": false` that declares components is the whole definition of its plugin. If the plugin has a plugin.json too, it installs and then loads nothing.',
  bad: { ...skill(), ...marketplaceOf({ name: 'demo', source: './', strict: false, skills: ['./skills/ship'] }) },
  good: { ...skill(), ...marketplaceOf({ name: 'demo', source: './' }) },
  *check({ entry, manifest }) {
    if (!manifest || entry?.get('strict').value !== false) return;
    const field = componentFields(entry).find(({ key }) => key !== 'mcpServers' && key !== 'lspServers');
    if (!field) return;
    yield {
      at: entry.get('strict').at,
      message: `the entry is not strict and declares "${field.key}", but the plugin has ${manifest.file.path} too`,
      help: 'remove "strict": false, or declare the components in plugin.json alone',
    };
  },
};
