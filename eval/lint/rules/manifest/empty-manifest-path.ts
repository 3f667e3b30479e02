import { quote } from '../../../core/text.ts';
import { isWithin } from '../../../source/paths.ts';
import { manifestWith, skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { isDefaultPlace, problemOf } from './path-problems.ts';

const FOLDER_FIELDS = ['skills', 'commands', 'outputStyles'];

export const emptyManifestPath: Rule = {
  id: 'empty-manifest-path',
  severity: 'warning',
  why: 'Claude Code says nothing when a folder that a manifest or marketplace entry names holds nothing that it loads. Most often the path is one level off. An empty default folder, in a plugin with other components, is INFO.',
  bad: { ...manifestWith({ skills: './extra' }), 'extra/skills/ship/SKILL.md': Object.values(skill())[0] ?? '' },
  good: { ...manifestWith({ skills: './extra' }), 'extra/ship/SKILL.md': Object.values(skill())[0] ?? '' },
  *check({ declaredPaths, documents, unloaded }, { unreadable }) {
    for (const declared of declaredPaths) {
      const { field, data, written, path, target } = declared;
      if (!FOLDER_FIELDS.includes(field) || target.kind !== 'folder' || problemOf(declared)) continue;
      // A file there that is misplaced or unreadable has a finding of its own.
      const isInside = (file: { path: string }) => isWithin(path, file.path);
      if (documents.some(({ file }) => isInside(file)) || unloaded.some(isInside) || unreadable.some(isInside))
        continue;
      yield {
        at: data.at,
        message: `${field} path ${quote(written)} holds nothing that Claude Code loads`,
        help: 'name the folder that holds them, or remove the path',
        severity: isDefaultPlace(declared) && documents.length > 0 ? 'info' : 'warning',
      };
    }
  },
};
