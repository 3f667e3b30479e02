import type { Command } from 'commander';
import { resolve } from 'node:path';
import { openWorkspace, type Workspace } from '../loader/workspace.ts';
import type { Terminal } from './session.ts';

export interface WorkspaceFlags {
  readonly root?: string;
  readonly config?: string;
}

export const addWorkspaceOptions = (command: Command): Command =>
  command
    .option('--root <dir>', 'the folder to work on (default: the working folder)')
    .option('--config <file>', 'the config file (default: config.json in the root)');

export const workspaceFrom = ({ root = '.', config }: WorkspaceFlags, { cwd }: Terminal): Workspace =>
  openWorkspace(resolve(cwd, root), config === undefined ? undefined : resolve(cwd, config));
