import type { Rule } from '../../rule.ts';
import { assumedInstallPath } from './assumed-install-path.ts';
import { brokenAnchor } from './broken-anchor.ts';
import { brokenLink } from './broken-link.ts';
import { checkoutOnlyPath } from './checkout-only-path.ts';
import { deadGrant } from './dead-grant.ts';
import { missingBundledFile } from './missing-bundled-file.ts';
import { referenceOutsidePlugin } from './reference-outside-plugin.ts';
import { unknownComponent } from './unknown-component.ts';
import { unprefixedAgent } from './unprefixed-agent.ts';

export const referenceRules: readonly Rule[] = [
  assumedInstallPath,
  brokenAnchor,
  brokenLink,
  checkoutOnlyPath,
  deadGrant,
  missingBundledFile,
  referenceOutsidePlugin,
  unknownComponent,
  unprefixedAgent,
];
