import { relative, sep } from 'node:path';

/** A path as reports give it: relative to the root, with forward slashes. */
export const reportPath = (root: string, absolute: string): string => relative(root, absolute).split(sep).join('/');
