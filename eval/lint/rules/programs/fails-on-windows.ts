import { DEFAULT_PLATFORMS, OUTSIDE_WINDOWS_1252 } from '../../../core/platforms.ts';
import { quote } from '../../../core/text.ts';
import { isSurelyRun } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { skillBody } from '../../examples.ts';
import { indexReach } from './reach.ts';

/** A call with no mode or a text mode, and nothing after that which could be an encoding. */
const OPENS_TEXT =
  /(?<![\w.])open\((?:[^(),\n]|\([^()\n]*\))+(?:, *["'][rwa]t?\+?["'])?(?:, *newline=["']+)?\)|\.read_text\(\)|\.write_text\((?:[^(),\n]|\([^()\n]*\))+\)/g;
const PRINTS = /^[ \t]*print\((?!.*\bfile=).*/gm;
const SETS_ENCODING = /PYTHONUTF8|PYTHONIOENCODING|-X ?utf8/;

const example = (code: string) => ({
  ...skillBody('Run `python "${CLAUDE_SKILL_DIR}/notes.py"`.'),
  'skills/ship/notes.py': code,
  'config.json': { portability: { platforms: ['windows'] } },
});

export const failsOnWindows: Rule = {
  id: 'fails-on-windows',
  severity: 'warning',
  why: 'On Windows, Python before 3.15 reads, writes and prints to a pipe in a code page such as 1252, and not in UTF-8. It then garbles text or stops with an error. The rule is on when `portability.platforms` has `windows`, and was not run on Windows.',
  bad: example('print(open("NOTES.md").read())\n'),
  good: example('print(open("NOTES.md", encoding="utf-8").read())\n'),
  *check({ programs, pages }, { config }) {
    if (!(config.portability?.platforms ?? DEFAULT_PLATFORMS).includes('windows')) return;
    if ([...programs.commands, ...pages.map(({ file }) => file)].some(({ text }) => SETS_ENCODING.test(text))) return;
    const reachOf = indexReach(programs);
    // One script sets the encoding of the output for all that it loads.
    const printsUtf8 = new Set(
      programs.scripts
        .map(({ path }) => reachOf(path).scripts)
        .filter((scripts) =>
          scripts.some(({ python }) =>
            python?.names.some((name) => /^(?:reconfigure|TextIOWrapper|getwriter)$/.test(name)),
          ),
        )
        .flat(),
    );
    for (const script of programs.scripts) {
      const { file, python, role } = script;
      if (!file || !python || !isSurelyRun(role)) continue;
      const code = file.text.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length));
      for (const { 0: call, index } of code.matchAll(OPENS_TEXT)) {
        const message = `${quote(call)} names no encoding, so on Windows it is not UTF-8`;
        yield { at: locate(file, index, index + call.length), message, help: 'add encoding="utf-8"' };
      }
      const [line] = printsUtf8.has(script)
        ? []
        : [...code.matchAll(PRINTS)].filter(([text]) => OUTSIDE_WINDOWS_1252.test(text));
      const symbol = line && OUTSIDE_WINDOWS_1252.exec(line[0]);
      if (!symbol) continue;
      yield {
        at: locate(file, line.index + symbol.index),
        message: `printing ${quote(symbol[0])} stops the script on Windows`,
        help: 'call sys.stdout.reconfigure(encoding="utf-8") first',
      };
    }
  },
};
