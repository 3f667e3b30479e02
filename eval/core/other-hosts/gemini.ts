import type { OtherHost } from './host.ts';

export const gemini: OtherHost = {
  id: 'gemini',
  name: 'Gemini CLI',
  version: '0.72.0',
  manifests: ['gemini-extension.json'],
  marketplaces: [],
  enforcesManifest: true,
  manifestFields: {
    name: { required: true, notEmpty: true, pattern: { regex: /^[a-z\d-]*$/i, words: 'letters, digits and "-"' } },
    version: { required: true, notEmpty: true },
  },
  pathFields: ['contextFileName'],
  skills: {
    depth: 1,
    nests: true,
    followsLinks: true,
    format: {
      encodings: ['UTF-8', 'UTF-16', 'Windows-1252'],
      takesBom: true,
      fences: /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/,
      onBadYaml: 'scan',
      uniqueKeys: [],
      fields: { name: { required: true }, description: { required: true } },
    },
    lacks: ['inline-commands', 'variables', 'arguments', 'disable-model-invocation'],
  },
};
