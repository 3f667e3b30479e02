import type { Command } from 'commander';
import { resolve } from 'node:path';
import { assembleReport } from '../../core/report.ts';
import { addOutputOptions, publish, type OutputFlags } from '../output-options.ts';
import type { Session } from '../session.ts';

/** `skillgate scan-pii PATH...`. */
export function addScanPiiCommand(program: Command, session: Session): void {
  addOutputOptions(program.command('scan-pii'))
    .description('find identity numbers, IBANs, mobile numbers, e-mail addresses and API keys')
    .argument('<path...>', 'files or folders')
    .option('--root <dir>', 'the folder that the paths start from (default: the working folder)')
    .action(async (paths: string[], flags: OutputFlags) => {
      const { scanPii } = await import('../../pii/scan-pii.ts');
      await publish(assembleReport({ pii: scanPii(resolve(session.cwd, flags.root ?? '.'), paths) }), flags, session);
    });
}
