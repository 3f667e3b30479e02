import type { Rule } from '../../rule.ts';
import { brokenLink } from './broken-link.ts';
import { missingBundledFile } from './missing-bundled-file.ts';
import { pathOutsidePlugin } from './path-outside-plugin.ts';
import { projectInstallPath } from './project-install-path.ts';
import { unknownComponent } from './unknown-component.ts';

export const referenceRules: readonly Rule[] = [
  brokenLink,
  missingBundledFile,
  pathOutsidePlugin,
  projectInstallPath,
  unknownComponent,
];
