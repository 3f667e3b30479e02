import type { Command } from 'commander';
import { assembleReport, type Sections } from '../core/report.ts';
import type { Workspace } from '../loader/workspace.ts';
import { addOutputOptions, publish, type OutputFlags } from './output-options.ts';
import type { Session } from './session.ts';
import { addWorkspaceOptions, workspaceFrom, type WorkspaceFlags } from './workspace-options.ts';

export type CommonFlags = WorkspaceFlags & OutputFlags;

interface Subcommands {
  /** Adds a subcommand with these options, and those that all of them take. */
  readonly add: (usage: string, description: string, ...options: ((command: Command) => Command)[]) => Command;
  /** Opens the workspace, and publishes the report that `work` gives. */
  readonly run: (flags: CommonFlags, work: (workspace: Workspace) => Promise<Sections>) => Promise<void>;
}

/** Adds a command that only holds others, such as `judge`. */
export function addGroup(program: Command, session: Session, name: string, summary: string): Subcommands {
  const group = program.command(name).description(summary);
  return {
    add: (usage, description, ...options) =>
      [...options, addWorkspaceOptions, addOutputOptions].reduce(
        (command, addTo) => addTo(command),
        group.command(usage).description(description),
      ),
    async run(flags, work) {
      await publish(assembleReport(await work(workspaceFrom(flags, session)), flags.failOn), flags, session);
    },
  };
}
