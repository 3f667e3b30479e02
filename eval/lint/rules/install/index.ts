import type { Rule } from '../../rule.ts';
import { fileInGitLfs } from './file-in-git-lfs.ts';
import { skippedPackageInstall } from './skipped-package-install.ts';
import { unbuiltPackage } from './unbuilt-package.ts';

export const installRules: readonly Rule[] = [fileInGitLfs, skippedPackageInstall, unbuiltPackage];
