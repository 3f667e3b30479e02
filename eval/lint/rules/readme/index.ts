import type { Rule } from '../../rule.ts';
import { brokenReadmeLink } from './broken-readme-link.ts';
import { missingMarketplace } from './missing-marketplace.ts';
import { unknownSlashCommand } from './unknown-slash-command.ts';
import { wrongInstallCommand } from './wrong-install-command.ts';

export const readmeRules: readonly Rule[] = [
  brokenReadmeLink,
  missingMarketplace,
  unknownSlashCommand,
  wrongInstallCommand,
];
