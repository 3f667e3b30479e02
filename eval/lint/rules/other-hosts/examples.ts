import type { Example } from '../../rule.ts';

export const codexManifest = (fields: object = {}): Example => ({
  '.codex-plugin/plugin.json': { name: 'demo', ...fields },
});

export const geminiManifest = (fields: object = { version: '1.0.0' }): Example => ({
  'gemini-extension.json': { name: 'demo', ...fields },
});
