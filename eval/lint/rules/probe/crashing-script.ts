import { quote } from '../../../core/text.ts';
import { isSettingsFile } from '../../../loader/path-hints.ts';
import { lastPlaceIn } from '../../../runtime/script-failure.ts';
import { lineStarts, locate } from '../../../source/location.ts';
import { joinPath, nameOf } from '../../../source/paths.ts';
import { placeOfPassage } from '../../body-text.ts';
import type { Problem } from '../../rule.ts';
import type { ProbeRule } from './evidence.ts';
import { scriptRunning } from './examples.ts';
import { foreseenAtStart, scriptsNamedIn } from './failures.ts';

const HELP = {
  crash: 'mend the script, which fails whatever its input',
  thrown: 'mend the script, which fails whatever its input',
  'missing-file': 'add the file; an install has only the files that git tracks in the plugin',
  'misplaced-file': "start the path at the script's own folder, since the model runs it from the user's project",
  encoding: 'call sys.stdout.reconfigure(encoding="utf-8") first',
};

export const crashingScript: ProbeRule = {
  id: 'crashing-script',
  stage: 'probe',
  severity: 'critical',
  why: "Once installed, a script that a documented command runs fails before the user's input could matter, on an import, an undefined name or a call that does not fit its own function. It is a WARNING when it lacks a file of the plugin or looks for it in the user's project, throws another error even for `--help`, or prints what Python on Windows cannot. A script that asks for its input, a secret or the network is sound.",
  bad: scriptRunning('console.log(greeting);'),
  good: scriptRunning("console.log('Ready.');"),
  checkEvidence({ plugin, scripts }) {
    // Several scripts may load one broken module.
    const problems = new Map<string, Problem>();
    for (const { command, run, failure } of scripts.flat()) {
      if (!failure || failure.kind === 'lack' || failure.kind === 'refused-argument') continue;
      const place = lastPlaceIn(run);
      const path = place && joinPath(plugin.folder, place.path);
      const file = plugin.programs.scripts.find((script) => script.path === path)?.file;
      const at = file && place ? locate(file, lineStarts(file)[place.line - 1] ?? 0) : placeOfPassage(command);
      const when = failure.kind === 'encoding' ? 'in the code page of Windows' : 'as it starts';
      problems.set(`${at.file}:${at.line}`, {
        at,
        severity: failure.kind === 'crash' ? undefined : 'warning',
        ...(failure.kind === 'missing-file' &&
          isSettingsFile(failure.line) && { severity: undefined, doubt: 'the user may be meant to write that file' }),
        message: `${quote(nameOf(command.script.path))} fails ${when}: ${failure.line}`,
        help: HELP[failure.kind],
        sameAs: foreseenAtStart(scriptsNamedIn(run.stderr, plugin).concat({ file: command.script.path })),
      });
    }
    return problems.values();
  },
};
