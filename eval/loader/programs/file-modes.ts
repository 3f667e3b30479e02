import { sep } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { askGit, type GitArguments } from '../../source/git.ts';
import type { ProjectReader } from '../project-reader.ts';
import type { Script } from './model.ts';

type Modes = Pick<Script, 'lacksRunBit' | 'crlf'>;

const OWNER_MAY_RUN = 0o100;

/** Tells the run bit and line ends that users will get: those on disk, or git's where the file system has no run bits. */
export async function readFileModes(
  { tree, parsers }: ProjectReader,
  scripts: readonly Script[],
  env: Environment,
): Promise<(script: Script) => Modes> {
  const ask = (...args: GitArguments) =>
    parsers.keep(`git ${args.join(' ')}`, tree.files.stamp ?? {}, () => askGit(tree.root, args, env));
  const hasReturns = ({ file }: Script) => file?.raw.includes('\r') === true && file.raw !== file.text;
  const isStarted = ({ starts }: Script) => starts.some(({ access }) => access === 'execute' || access === 'bin');
  const doubtful = scripts.some((script) => isStarted(script) || hasReturns(script));
  const trustsDisk =
    !doubtful ||
    !tree.files.isWorkTree ||
    (sep === '/' && (await ask('config', '--bool', 'core.fileMode'))?.trim() !== 'false');
  const listing = trustsDisk ? '' : await ask('ls-files', '--stage', '--eol', '-z');
  const index = new Map(
    (listing ?? '').split('\0').map((line) => {
      const [mode = '', ends = '', ...path] = line.split('\t');
      return [
        path.join('\t'),
        { runs: mode.startsWith('100755'), converted: ends.startsWith('i/lf') && !ends.includes('eol=crlf') },
      ];
    }),
  );
  return (script) => {
    const entry = tree.find(script.path);
    if (entry.kind !== 'file') return {};
    const recorded = index.get(entry.real);
    if (recorded)
      return { lacksRunBit: recorded.runs ? undefined : 'git', crlf: hasReturns(script) && !recorded.converted };
    const mode = trustsDisk && isStarted(script) ? tree.stat(script.path)?.mode : undefined;
    return {
      lacksRunBit: mode !== undefined && !(mode & OWNER_MAY_RUN) ? 'disk' : undefined,
      crlf: hasReturns(script),
    };
  };
}
