import type { Document, Plugin } from '../../../loader/model.ts';
import { isAuthorsNote, isSample } from '../../../loader/path-hints.ts';
import { locate } from '../../../source/location.ts';
import { pathBelow } from '../../../source/paths.ts';
import { skill } from '../../examples.ts';
import { isManual, textOf } from '../../field-values.ts';
import type { Problem, Rule } from '../../rule.ts';
import { meantField } from './meant-field.ts';

export const missingDescription: Rule = {
  id: 'missing-description',
  severity: 'warning',
  why: "The model chooses skills and agents by their descriptions. A plugin's skill that has none is not listed at all, and a project's agent that has none is not loaded, which is CRITICAL. A command may do without, so an empty one is INFO. An agent that a skill or command sends for is INFO too, as is a README or a test fixture among agents, or a skill that only users start.",
  bad: skill('name: ship'),
  good: skill(),
  *check(plugin) {
    for (const document of plugin.documents) {
      const description = document.fields.get('description');
      const { lost, problems } = document.frontMatter;
      // Other rules report a description that is lost or of the wrong type.
      if (textOf(description) || (description.value && typeof description.value === 'object')) continue;
      const cutShort = problems.some(({ kind }) => kind === 'early-fence');
      if (lost || (cutShort && !description.exists && document.file.text.includes('\ndescription:'))) continue;
      const effect = effectOf(document, plugin);
      if (!effect) continue;
      // A misspelt key is reported where it stands.
      const misspelt =
        !description.exists && document.fields.members().some(({ key }) => meantField(document, key) === 'description');
      if (misspelt && effect.severity !== 'critical') continue;
      yield {
        at: description.exists ? description.keyAt : locate(document.file, 0),
        help: 'add a "description" to the front matter that says what it does and when to use it',
        ...effect,
      };
    }
  },
};

/** By its file, or by its name in quotes, in code or after the plugin's prefix. */
const callsOn = ({ file }: Document, agent: string): boolean =>
  [`${agent}.md`, `\`${agent}\``, `"${agent}"`, `:${agent}`].some((form) => file.text.includes(form));

function effectOf(document: Document, plugin: Plugin): Pick<Problem, 'message' | 'severity' | 'doubt'> | undefined {
  const { kind, fields, frontMatter } = document;
  const inProject = plugin.kind === 'project';
  const lacks = `the ${kind} has no description`;
  if (kind === 'command') {
    // The listing then takes the description of the skill of that name.
    const forwards = () => plugin.documents.some((each) => each.kind === 'skill' && each.name === document.name);
    return fields.get('description').exists && !forwards()
      ? { message: 'the description is empty', severity: 'info' }
      : undefined;
  }
  if (kind === 'skill') {
    if (isManual(document)) return { message: lacks, severity: 'info' };
    const firstLine = inProject || fields.get('when_to_use').exists;
    return { message: `${lacks}, so ${firstLine ? 'its first line stands in' : 'the model is not told of it'}` };
  }
  if (kind !== 'agent') return undefined;
  if (!inProject) {
    const described = textOf(fields.get('when_to_use')) || textOf(fields.get('when-to-use'));
    if (described) return undefined;
    const isHarmless =
      isAuthorsNote(document.file.path) ||
      (!frontMatter.span && isSample(pathBelow(plugin.folder, document.file.path))) ||
      plugin.documents.some((other) => other.kind !== 'agent' && callsOn(other, document.name));
    return {
      message: `${lacks}, so the model cannot tell when to use it`,
      doubt: isHarmless ? 'the model may not be meant to choose it' : undefined,
    };
  }
  // Notes kept among a project's agents are passed over, as their author would wish.
  if (!frontMatter.span && /(?:^|\/)readme\.md$/i.test(document.file.path)) return undefined;
  return { message: `${lacks}, so it is not loaded`, severity: frontMatter.span ? 'critical' : 'warning' };
}
