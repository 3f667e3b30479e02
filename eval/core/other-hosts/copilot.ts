import { MANIFEST_FILE } from '../host/files.ts';
import { SHARED_MANIFEST, type OtherHost } from './host.ts';

export const copilot: OtherHost = {
  id: 'copilot',
  name: 'Copilot CLI',
  version: '1.0.102',
  manifests: ['.plugin/plugin.json', SHARED_MANIFEST, '.github/plugin/plugin.json', MANIFEST_FILE],
  marketplaces: ['.plugin/marketplace.json', '.github/plugin/marketplace.json'],
  enforcesManifest: false,
  manifestFields: { name: { required: true, types: ['string'] } },
  pathFields: ['skills', 'agents', 'commands', 'hooks', 'mcpServers', 'lspServers'],
  skills: {
    depth: 6,
    nests: false,
    followsLinks: true,
    format: {
      encodings: ['UTF-8', 'Windows-1252'],
      takesBom: true,
      fences: /^---[ \t]*(?:\n([^]*?))??\n---[ \t]*(?:\n|$)/,
      onBadYaml: 'drop',
      uniqueKeys: 'all',
      fields: {
        name: {
          types: ['string'],
          notEmpty: true,
          longest: 64,
          pattern: {
            regex: /^[a-z\d][\w.: -]*$/i,
            words: 'a letter or digit, and then letters, digits, spaces, ".", ":", "_" and "-"',
          },
        },
        description: { types: ['string'], longest: 1024 },
        'argument-hint': { types: ['string', 'nothing'] },
        'allowed-tools': { types: ['string', 'strings'] },
        'user-invocable': { types: ['boolean'] },
        'disable-model-invocation': { types: ['boolean'] },
      },
    },
    lacks: ['inline-commands', 'variables', 'arguments'],
  },
};
