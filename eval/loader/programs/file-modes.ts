import { sep } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { askGit } from '../../source/git.ts';
import type { Script } from './model.ts';

type Modes = Pick<Script, 'lacksRunBit' | 'crlf'>;

const OWNER_MAY_RUN = 0o100;

/** Tells the run bit and line ends that users will get: those on disk, or git's where the file system has no run bits. */
export async function readFileModes(
  tree: FileTree,
  scripts: readonly Script[],
  env: Environment,
): Promise<(script: Script) => Modes> {
  const hasReturns = ({ file }: Script) => file?.raw.includes('\r') === true && file.raw !== file.text;
  const isStarted = ({ starts }: Script) => starts.some(({ access }) => access === 'execute' || access === 'bin');
  const doubtful = scripts.some((script) => isStarted(script) || hasReturns(script));
  const trustsDisk =
    !doubtful ||
    !tree.files.isWorkTree ||
    (sep === '/' && (await askGit(tree.root, ['config', '--bool', 'core.fileMode'], env))?.trim() !== 'false');
  const listing = trustsDisk ? '' : await askGit(tree.root, ['ls-files', '--stage', '--eol', '-z'], env);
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
