import type { ToolCall } from '../../core/cases-report.ts';
import { isRecord, listIn, type JsonObject } from '../../core/objects.ts';
import type { CaseInput, SessionSkills } from '../case.ts';
import type { OwnSkill } from '../own-skills.ts';

/**
 * Works out which skills a session had and used, from its `init` event and its calls. The model and a user may both
 * leave a plugin's prefix out, and a built-in skill of that name then wins. Checked against Claude Code 2.1.358.
 */
export function readSkills(
  init: JsonObject,
  calls: readonly ToolCall[],
  { prompt, skill }: CaseInput,
  own: readonly OwnSkill[],
): SessionSkills {
  const listed = [...listIn(init.skills), ...listIn(init.slash_commands)].map(String);
  const plugins = listIn(init.plugins).filter(isRecord);
  const ours = own.flatMap(({ folder, plugin, names, unlisted }) => {
    const prefix = plugins.find(({ path }) => path === plugin)?.name;
    const spellings = plugin === undefined ? names : names.map((name) => `${prefix}:${name}`);
    const name =
      spellings.find((each) => listed.includes(each)) ??
      (unlisted && (prefix || plugin === undefined) ? spellings[0] : undefined);
    return name === undefined ? [] : { name, folder, spellings: [...spellings, ...names] };
  });
  const loaded = [...new Set([...listed, ...ours.map(({ name }) => name)])];

  const ofPlugins = (name: string) => [
    ...new Set([
      ...loaded.filter((each) => each.endsWith(`:${name}`)),
      ...ours.filter(({ spellings }) => spellings.includes(name)).map((each) => each.name),
    ]),
  ];
  const started = (written: unknown) => {
    const name = String(written).trim().replace(/^\//, '');
    return loaded.includes(name) ? name : ofPlugins(name)[0];
  };
  const typed = /^\s*\/(\S+)/.exec(prompt)?.[1];
  const called = calls
    .filter(({ name, failed }) => name === 'Skill' && !failed)
    .map(({ input }) => (isRecord(input) ? (started(input.skill) ?? String(input.skill)) : undefined));
  const used = [...new Set([typed && started(typed), ...called])].filter((name) => name !== undefined);
  const meantBy = (name: string) => {
    const found = ofPlugins(name);
    return found.length > 0 ? found : [...loaded, ...used].filter((each) => each === name);
  };

  const isOnDisk = own.some(({ folder }) => folder === skill?.folder);
  const tested = isOnDisk ? ours.find(({ folder }) => folder === skill?.folder)?.name : skill && meantBy(skill.name)[0];
  return { loaded, used, tested, meantBy };
}
