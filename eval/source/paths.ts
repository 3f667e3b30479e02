import { isAbsolute, posix, relative, sep } from 'node:path';

/** A path as reports give it: relative to the root, with forward slashes. */
export const reportPath = (root: string, absolute: string): string => relative(root, absolute).split(sep).join('/');

/** Whether what `reportPath` gave lies outside the root. On Windows it is absolute when it is on another drive. */
export const leavesRoot = (path: string): boolean => !isWithin('', path) || isAbsolute(path);

/** Whether an absolute path is the folder or lies below it. */
export const isInside = (folder: string, path: string): boolean => !leavesRoot(reportPath(folder, path));

// The rest work on report paths, where the root is ''.

export function normalizePath(path: string): string {
  if (!/^\.\.?(?:\/|$)|\/(?:\.\.?(?:\/|$)|\/|(?<=..)$)/.test(path)) return path;
  const normal = posix.normalize(path).replace(/(.)\/$/, '$1');
  return normal === '.' ? '' : normal;
}

export const childPath = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);

/** Follows a relative path, with its `.` and `..`, from a folder. */
export const joinPath = (folder: string, path: string): string => normalizePath(childPath(folder, path));

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** The nearest first, and the root last. */
export const foldersAbove = (path: string): string[] =>
  path === '' ? [] : [parentOf(path), ...foldersAbove(parentOf(path))];

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Whether `path` is the folder or lies below it. */
export const isWithin = (folder: string, path: string): boolean =>
  folder === '' ? path !== '..' && !path.startsWith('../') : path === folder || path.startsWith(`${folder}/`);

/** The part of `path` below a folder that holds it. */
export const pathBelow = (folder: string, path: string): string =>
  folder === '' ? path : path.slice(folder.length + 1);
