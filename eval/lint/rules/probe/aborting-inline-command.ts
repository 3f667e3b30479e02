import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import { skillRunning } from '../../examples.ts';
import { takesOneForAnswer } from '../../inline-exit.ts';
import type { ProbeRule } from './evidence.ts';
import { foreseenAtStart } from './failures.ts';

export const abortingInlineCommand: ProbeRule = {
  id: 'aborting-inline-command',
  stage: 'probe',
  severity: 'critical',
  why: "An inline command fails, so Claude Code stops the skill before the model sees it. It is CRITICAL when its script crashes. It is a WARNING when it fails in a new git project, and INFO when it may only want the user's arguments or its own project.",
  bad: skillRunning('Version: !`node -p version`'),
  good: skillRunning('Version: !`node -p process.version`'),
  *checkEvidence({ plugin, inline }) {
    for (const { command, exitCode, said, failure, takesArguments, skip } of inline) {
      if (skip || !exitCode || (exitCode === 1 && takesOneForAnswer(command))) continue;
      const isCrash = failure?.kind === 'crash';
      const at = locate(command.file, command.offsetOf(0), command.offsetOf(command.text.length));
      const scripts = plugin.programs.scripts.filter(({ reachedFrom }) => reachedFrom.has(command.file.path));
      const places = [at, ...scripts.map(({ path }) => ({ file: path }))];
      const doubt = takesArguments
        ? 'it may work when the user gives arguments'
        : plugin.kind === 'project'
          ? 'it may work in its own project, with its history and its packages'
          : undefined;
      yield {
        at,
        ...(!isCrash && doubt ? { doubt } : { severity: isCrash && !takesArguments ? undefined : 'warning' }),
        sameAs: [
          { rules: ['failing-inline-command', 'script-not-executable', 'unknown-script-argument'], places },
          ...foreseenAtStart(places),
        ],
        message: `${quote(command.text)} ${isCrash ? 'crashes' : `exits with code ${exitCode} in a new project`}, which stops the skill${said ? `: ${said}` : ''}`,
        help: isCrash ? 'mend the script' : 'add a fall-back, such as "|| echo none"',
      };
    }
  },
};
