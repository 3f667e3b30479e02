import { posix } from 'node:path';
import type { RenderOptions } from './reporter.ts';

/** A report's path as a CI system needs it: from the top of the repository. */
export const repositoryPath = (file: string, { rootPath = '' }: RenderOptions): string => posix.join(rootPath, file);
