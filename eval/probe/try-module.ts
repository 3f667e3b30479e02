// A hooks module runs inside Claude Code, which tells of it only in its debug log. Checked against Claude Code 2.1.358,
// by test/e2e/modules.test.ts.
import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { MANIFEST_FILE } from '../core/host/files.ts';
import { recordIn } from '../core/objects.ts';
import type { ModuleTrial } from '../lint/rules/probe/evidence.ts';
import type { DeclaredPath, Plugin } from '../loader/model.ts';
import { claudeProgram, PRINT_FLAGS } from '../process/claude-code.ts';
import { whatWasWithheld } from '../runtime/observation.ts';
import { pathBelow } from '../source/paths.ts';
import { manifestFor, MOST_SECONDS, QUIET, whyNoSession } from './load-in-host.ts';
import { callingBash } from './stand-in.ts';
import { inBrief, type Testbed } from './testbed.ts';

/** Claude Code takes one for a plugin. */
export const moduleOf = ({ declaredPaths }: Plugin): DeclaredPath | undefined =>
  declaredPaths.find(({ field }) => field === 'modules');

/** Holds one short conversation, with a prompt and a harmless call. The plugin's other hooks and its servers stay out. */
export async function tryModule({ data }: DeclaredPath, testbed: Testbed, user: Environment): Promise<ModuleTrial> {
  const { plugin, session, signal } = testbed;
  const write = (path: string, value: object) => session.write(join(session.root, path), JSON.stringify(value));
  const manifest = recordIn(manifestFor(plugin) ?? plugin.manifest?.value);
  const hooksFile = pathBelow(plugin.folder, data.file.path);
  write('hooks/hooks.json', { hooks: {} });
  write(hooksFile, { modules: [data.value] });
  write(MANIFEST_FILE, { ...manifest, hooks: hooksFile === 'hooks/hooks.json' ? undefined : `./${hooksFile}` });
  const settings = { pluginConfigs: { [`${plugin.name}@inline`]: { options: session.userConfig } } };
  const flags = ['--strict-mcp-config', '--debug-to-stderr', '--settings', JSON.stringify(settings)];
  const launch = {
    program: claudeProgram(user),
    args: [...PRINT_FLAGS, ...flags, '--plugin-dir', session.root],
    env: { ...QUIET, ANTHROPIC_BASE_URL: session.serve(callingBash(() => ['ls'])) },
    input: 'List the files.',
  };
  const run = await testbed.inTurn(() => session.run(launch, { signal, seconds: MOST_SECONDS }));
  const after = (start: string) =>
    run.stderr.split('\n').flatMap((line) => {
      const [, text = ''] = /^\S+ \[\w+\] "?(.*)/.exec(line) ?? [];
      return text.startsWith(start) ? inBrief(text.slice(start.length)) : [];
    });
  const own = `hooks module ${plugin.name}@inline `;
  const [loaded] = after(`${own}loaded `);
  const [refusal] = after(`${own}failed to load: `);
  if (refusal?.includes('options do not fit'))
    return { data, events: [], errors: [], milliseconds: 0, skip: { kind: 'secret', reason: refusal } };
  const errors = after(`${plugin.name}: `).filter((line) => /^\S+ hook skipped: /.test(line));
  const reason =
    after(own)[0] ?? (run.exitCode === 0 ? 'Claude Code did not run it' : whyNoSession({ ...run, stderr: '' }));
  const isUnfinished = run.ending !== 'exit' || (loaded === undefined && refusal === undefined);
  return {
    data,
    events: loaded?.split('events: ')[1]?.split(',') ?? [],
    refusal,
    errors: [...new Set(errors)],
    skip: whatWasWithheld(run) ?? (isUnfinished ? { kind: 'host', reason: inBrief(run.cause ?? reason) } : undefined),
    milliseconds: Math.max(0, ...after(own).map((line) => Number(/settled in ([\d.]+)ms/.exec(line)?.[1] ?? 0))),
  };
}
