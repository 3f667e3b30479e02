import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { Environment } from '../../core/environment.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { runProgram } from '../../process/run-program.ts';
import { withFolder } from '../../process/temporary-folder.ts';
import { findPrograms } from '../../source/find-program.ts';

/** Only its host may be shown, since some registries take a token in their path. */
export interface Registry {
  /** It ends in a slash, and has no user or password. */
  readonly url: URL;
  readonly authorization?: string;
}

export const basicAuthorization = (name: string, password: string): string =>
  `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}`;

/** Undefined for what is no web address, such as a folder. */
export function registryAt(address: string): Registry | undefined {
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return undefined;
  const { origin, pathname, username, password } = new URL(address);
  const authorization = username || password ? basicAuthorization(unescape(username), unescape(password)) : undefined;
  return { url: new URL(origin + pathname.replace(/\/?$/, '/')), authorization };
}

const MOST_MS = 30_000;

/** What the user's own package manager prints. It starts in an empty folder, so that it reads no project's settings. */
export async function askTool(name: string, args: readonly string[], env: Environment, root: string): Promise<string> {
  const [program] = findPrograms(name, env, root);
  if (!program) return '';
  const { stdout, failure } = await withFolder('ask', async (cwd) => {
    // uv would look in the folders above too.
    await writeFile(join(cwd, 'uv.toml'), '');
    return runProgram(program, args, { cwd, env, input: '', signal: AbortSignal.timeout(MOST_MS) });
  }).catch((error: unknown) => ({ stdout: '', failure: `failed: ${messageOf(error)}` }));
  if (failure) throw new UsageError(`"${name} ${args.join(' ')}" ${failure}`);
  return stdout;
}
