import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { discover } from '../../loader/discover.ts';
import { ProjectReader } from '../../loader/project-reader.ts';
import { PRINT_FLAGS, readSignIn, runSignedIn } from '../../process/claude-code.ts';
import { FileTree } from '../../source/file-tree.ts';
import { CaseError } from '../case.ts';
import { TARGET_KEY } from '../secrets.ts';
import { readAgentEvents } from './agent-events.ts';
import type { OpenTarget, TargetContext } from './target.ts';

/** Checked against Claude Code 2.1.358. The user's own settings would make a case pass on one machine alone. */
const FLAGS = [...PRINT_FLAGS, '--setting-sources', 'project,local'];

/** Claude Code in print mode, with the plugins loaded, in the case's folder. */
export const agentTarget: OpenTarget = (context) => {
  const { env, settings, hide } = context;
  const plugins = pluginFoldersOf(context);
  return {
    offers: ['folder', 'exit'],
    limits: { maxOutputTokens: 32_000, maxTurns: 25, timeoutSeconds: 300 },
    async run({ input, folder = '', limits: { maxTurns }, maxCost, signal }) {
      if (Array.isArray(input.turns) && input.turns.length > 0)
        throw new CaseError('the agent target cannot replay earlier turns');
      const args = [
        ...FLAGS,
        ...plugins.flatMap((plugin) => ['--plugin-dir', plugin]),
        `--max-turns=${maxTurns}`,
        ...(maxCost === undefined ? [] : [`--max-budget-usd=${maxCost}`]),
        ...(settings.targetModel === undefined ? [] : [`--model=${settings.targetModel}`]),
        // A bare "Write" rule would allow a write anywhere. This mode allows edits in the folder alone.
        `--permission-mode=${input.allowedTools ? 'dontAsk' : 'acceptEdits'}`,
        ...(input.allowedTools ?? ['Skill']).map((tool) => `--allowedTools=${tool}`),
      ];
      const options = { cwd: folder, env: { ...env, [TARGET_KEY]: undefined }, input: input.prompt, signal };
      return readAgentEvents(await runSignedIn(args, options, readSignIn(env)), hide);
    },
  };
};

function pluginFoldersOf({ pluginFolders, workspace: { root }, warn }: TargetContext): readonly string[] {
  const missing = pluginFolders?.find((folder) => !existsSync(folder));
  if (missing !== undefined) throw new UsageError(`the plugin folder ${missing} does not exist`);
  if (pluginFolders) return pluginFolders;
  const { plugins } = discover(new ProjectReader(new FileTree(root)));
  const folders = plugins.filter(({ kind }) => kind === 'plugin').map(({ folder }) => join(root, folder));
  if (folders.length === 0) warn('the root holds no plugin, so the agent ran with none; give --plugin-dir to load one');
  return folders;
}
