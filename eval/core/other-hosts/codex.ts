import { MANIFEST_FILE } from '../host/files.ts';
import { SHARED_MANIFEST, type OtherHost } from './host.ts';

export const codex: OtherHost = {
  id: 'codex',
  name: 'Codex',
  version: '0.177.3',
  manifests: ['.codex-plugin/plugin.json', MANIFEST_FILE, SHARED_MANIFEST],
  marketplaces: ['.agents/plugins/marketplace.json'],
  enforcesManifest: true,
  manifestFields: {
    name: { types: ['string'], pattern: { regex: /^[\w.-]*$/, words: 'letters, digits, ".", "_" and "-"' } },
    version: { types: ['string'], pattern: { regex: /^[\w.+-]*$/, words: 'letters, digits, ".", "+", "_" and "-"' } },
  },
  needsEntryName: true,
  pathFields: [
    'skills',
    'hooks',
    'mcpServers',
    'apps',
    'interface.composerIcon',
    'interface.logo',
    'interface.screenshots',
  ],
  pathForm: { regex: /^\.\/(?!(.*\/)?\.\.(\/|$))./, words: 'start with "./" and name something inside the plugin' },
  skills: {
    depth: 6,
    nests: true,
    followsLinks: false,
    format: {
      encodings: ['UTF-8'],
      takesBom: false,
      fences: /^[ \t]*---[ \t]*\n([^]*?)\n[ \t]*---[ \t]*(?:\n|$)/,
      onBadYaml: 'quote',
      uniqueKeys: ['name', 'description', 'metadata'],
      fields: {
        name: { types: ['string', 'number', 'boolean', 'nothing'], longest: 64 },
        description: { required: true, types: ['string', 'number', 'boolean'], notEmpty: true },
        metadata: { types: ['map', 'nothing'] },
      },
    },
    lacks: ['inline-commands', 'variables', 'arguments', 'disable-model-invocation'],
    manualOnly: { file: 'agents/openai.yaml', setting: ['policy', 'allow_implicit_invocation'] },
  },
};
