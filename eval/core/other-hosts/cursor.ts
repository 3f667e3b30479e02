// Cursor was never run. These facts are from https://cursor.com/docs/reference/plugins and the schemas in
// https://github.com/cursor/plugins. They say nothing of what Cursor does with a skill that it cannot read.
import { SHARED_MANIFEST, type OtherHost } from './host.ts';

export const cursor: OtherHost = {
  id: 'cursor',
  name: 'Cursor',
  manifests: ['.cursor-plugin/plugin.json', SHARED_MANIFEST],
  marketplaces: ['.cursor-plugin/marketplace.json'],
  enforcesManifest: false,
  manifestFields: {
    name: {
      required: true,
      types: ['string'],
      pattern: {
        regex: /^[a-z\d]([a-z\d.-]*[a-z\d])?$/,
        words: 'lower-case letters and digits, with "." and "-" between them',
      },
    },
    version: { types: ['string'] },
  },
  pathFields: ['skills', 'agents', 'commands', 'rules', 'hooks', 'mcpServers', 'logo'],
};
