import type { Rule } from '../../rule.ts';
import { conflictingManifests } from './conflicting-manifests.ts';
import { duplicateServerName } from './duplicate-server-name.ts';
import { emptyManifestPath } from './empty-manifest-path.ts';
import { ignoredManifestField } from './ignored-manifest-field.ts';
import { ignoredServerField } from './ignored-server-field.ts';
import { ignoredSetting } from './ignored-setting.ts';
import { invalidLspServer } from './invalid-lsp-server.ts';
import { invalidManifestPath } from './invalid-manifest-path.ts';
import { invalidManifest } from './invalid-manifest.ts';
import { invalidMarketplace } from './invalid-marketplace.ts';
import { invalidMcpServer } from './invalid-mcp-server.ts';
import { invalidMonitor } from './invalid-monitor.ts';
import { invalidPluginName } from './invalid-plugin-name.ts';
import { literalCredential } from './literal-credential.ts';
import { mismatchedMarketplaceEntry } from './mismatched-marketplace-entry.ts';
import { missingManifestPath } from './missing-manifest-path.ts';
import { redundantHooksPath } from './redundant-hooks-path.ts';
import { sharedEntrySource } from './shared-entry-source.ts';
import { unlistedPlugin } from './unlisted-plugin.ts';

export const manifestRules: readonly Rule[] = [
  conflictingManifests,
  duplicateServerName,
  emptyManifestPath,
  ignoredManifestField,
  ignoredServerField,
  ignoredSetting,
  invalidLspServer,
  invalidManifest,
  invalidManifestPath,
  invalidMarketplace,
  invalidMcpServer,
  invalidMonitor,
  invalidPluginName,
  literalCredential,
  mismatchedMarketplaceEntry,
  missingManifestPath,
  redundantHooksPath,
  sharedEntrySource,
  unlistedPlugin,
];
