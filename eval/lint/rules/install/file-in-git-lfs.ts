import type { Location } from '../../../core/lint-report.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { isSurelyRun } from '../../../loader/programs/model.ts';
import { locate, topOf } from '../../../source/location.ts';
import { nameOf, pathBelow } from '../../../source/paths.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const PLUGIN = {
  ...skillBody('Fill in `form.pdf`.'),
  'skills/ship/form.pdf': '(a form)\n',
  'docs/demo.mp4': '(a film)\n',
};

export const fileInGitLfs: Rule = {
  id: 'file-in-git-lfs',
  severity: 'warning',
  why: 'Claude Code fetches no Git LFS content. Users get a pointer of three lines in place of the file.',
  bad: { ...PLUGIN, '.gitattributes': '*.pdf filter=lfs\n' },
  good: { ...PLUGIN, '.gitattributes': '*.mp4 filter=lfs\n' },
  *check(plugin, { isGitIgnored }) {
    for (const path of plugin.lfsFiles) {
      const at = isGitIgnored(path) ? undefined : whereUsed(path, plugin);
      if (!at) continue;
      yield {
        at,
        message: `${quote(pathBelow(plugin.folder, path))} is in Git LFS, so users get only a pointer to it`,
        help: 'take it out with "git lfs untrack", and commit the file itself',
      };
    }
  },
};

function whereUsed(path: string, { programs, pages }: Plugin): Location | undefined {
  const scripts = programs.scripts.filter(({ role }) => isSurelyRun(role));
  const name = nameOf(path);
  for (const { file } of [...programs.commands, ...pages, ...scripts]) {
    const index = file?.text.indexOf(name) ?? -1;
    if (file && index >= 0 && !/[\w.-]/.test(file.text[index - 1] ?? ''))
      return locate(file, index, index + name.length);
  }
  const isLoaded = scripts.some((each) => each.path === path) || pages.some(({ file }) => file.path === path);
  return isLoaded ? topOf(path) : undefined;
}
