import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { parseObject, recordIn } from '../core/objects.ts';
import { packageRoot } from '../loader/calibration-rubric.ts';
import { askGit } from '../source/git.ts';
import { readSource } from '../source/source-file.ts';

const ON_GITHUB = /(?:github:|github\.com[:/])([\w.-]+\/[\w.-]+?)(?:\.git)?(?:#([\w./-]+))?$/;

/**
 * The repository that this skillgate came from, as a workflow's `uses` names it: by the dependencies of the project at
 * `top`, or else by the clone that is running. skillgate is in no registry, so there is no one name for it.
 */
export async function findAction(top: string, env: Environment): Promise<string | undefined> {
  const manifest = readSource(join(top, 'package.json'), 'package.json');
  const { dependencies, devDependencies } = 'text' in manifest ? parseObject(manifest.text) : {};
  const named = recordIn(devDependencies).skillgate ?? recordIn(dependencies).skillgate;
  const [, repository, ref = 'main'] = ON_GITHUB.exec(typeof named === 'string' ? named : await cloneSource(env)) ?? [];
  return repository && `${repository}@${ref}`;
}

async function cloneSource(env: Environment): Promise<string> {
  const clone = packageRoot();
  if (!existsSync(join(clone, '.git'))) return '';
  const url = await askGit(clone, ['config', '--get', 'remote.origin.url'], env);
  const commit = await askGit(clone, ['rev-parse', '--verify', 'HEAD'], env);
  return `${url?.trim()}#${commit?.trim()}`;
}
