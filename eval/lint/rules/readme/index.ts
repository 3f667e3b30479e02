import type { Rule } from '../../rule.ts';
import { brokenReadmeLink } from './broken-readme-link.ts';
import { copiedPlugin } from './copied-plugin.ts';
import { inventedInstallCommand } from './invented-install-command.ts';
import { missingMarketplace } from './missing-marketplace.ts';
import { unaddedMarketplace } from './unadded-marketplace.ts';
import { unknownSlashCommand } from './unknown-slash-command.ts';
import { wrongInstallCommand } from './wrong-install-command.ts';

export const readmeRules: readonly Rule[] = [
  brokenReadmeLink,
  copiedPlugin,
  inventedInstallCommand,
  missingMarketplace,
  unaddedMarketplace,
  unknownSlashCommand,
  wrongInstallCommand,
];
