import validate2019 from 'virtual:validators/draft-2019-09';
import validate2020 from 'virtual:validators/draft-2020-12';
import validateDraft7 from 'virtual:validators/draft-07';
import { quote } from '../../../core/text.ts';
import { isSample } from '../../../loader/path-hints.ts';
import type { Data } from '../../../source/data.ts';
import { nameOf } from '../../../source/paths.ts';
import { checkSchema, followPointer } from '../../../source/schema.ts';
import { skillBody } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

/** Keywords whose values are data, and keywords whose values map names to schemas. */
const LITERALS = new Set(['const', 'enum', 'default', 'examples']);
const MAPS = new Set(['properties', 'patternProperties', 'definitions', '$defs', 'dependentSchemas', 'dependencies']);
const SURE_KEYWORD = /^(?:\$|(?:properties|definitions|items|enum|pattern|(?:all|any|one)Of)$)/;
const PLAIN_KEYWORD = /^(?:type|title|description|required|default|format|(?:min|max|exclusive|additional)\w+)$/;
const HELP = 'correct it: no validator can compile this schema';
const USER = skillBody('Check the note against `${CLAUDE_PLUGIN_ROOT}/schemas/note.schema.json`.');

export const invalidJsonSchema: Rule = {
  id: 'invalid-json-schema',
  severity: 'critical',
  why: "A `*.schema.json` file that breaks its draft's meta-schema, or has a dead `$ref` or a bad pattern, fails in whatever validates with it. It is a WARNING among tests, examples or templates, and when no component or script names it, and a file in a format of its author's own is INFO.",
  bad: { ...USER, 'schemas/note.schema.json': { type: 'object', required: 'title' } },
  good: { ...USER, 'schemas/note.schema.json': { type: 'object', required: ['title'] } },
  *checkProject({ json, sources }) {
    for (const { role, parsed, file } of json) {
      if (role !== 'schema' || !('data' in parsed)) continue;
      const { data } = parsed;
      const draft = data.get('$schema').string ?? '';
      const validate = draft.includes('2020-12')
        ? validate2020
        : draft.includes('2019-09')
          ? validate2019
          : validateDraft7;
      // Drafts 3 and 4 differ from 7 in a few keywords that took a boolean.
      const old = (value: Data) => /draft-0[34]/.test(draft) && typeof value.value === 'boolean';
      const problems = checkSchema(validate, data).filter((problem) => !old(problem.data));
      const outer = new Set(problems.flatMap((problem) => labelsAbove(problem.data.label)));
      const dead = [...deadEnds(data, data)];
      if (problems.length + dead.length === 0) continue;
      const name = nameOf(file.path);
      const isUsed =
        !isSample(file.path) &&
        [...sources.values()].some(({ path, text }) => path !== file.path && text.includes(name));
      const doubt = isOwnFormat(data) ? 'the file may be in a format of its own' : undefined;
      const severity = doubt || isUsed ? undefined : 'warning';
      for (const { data: value, at, message, hint } of problems) {
        // Where the meta-schema offers a choice, the deepest complaint is the one that says most.
        if (!outer.has(value.label)) yield { at, message, help: hint ?? HELP, severity, doubt };
      }
      for (const problem of dead) yield { ...problem, severity, doubt };
    }
  },
};

/** Authors also call a file of their own design a schema. */
function isOwnFormat(data: Data): boolean {
  const keys = data.members().map(({ key }) => key);
  return !keys.some((key) => SURE_KEYWORD.test(key)) && keys.some((key) => !PLAIN_KEYWORD.test(key));
}

const labelsAbove = (label: string): string[] => [...label.matchAll(/\./g)].map(({ index }) => label.slice(0, index));

function* deadEnds(schema: Data, resource: Data): Generator<Problem> {
  const root = /^[^#]/.test(schema.get('$id').string ?? '') ? schema : resource;
  for (const item of schema.items()) yield* deadEnds(item, root);
  for (const member of schema.members()) {
    const { key, string } = member;
    if (
      key === '$ref' &&
      string?.startsWith('#/') &&
      !string.includes('%') &&
      !followPointer(root, string.slice(1)).exists
    )
      yield { at: member.at, message: `$ref ${quote(string)} points at nothing`, help: HELP };
    else if (key === 'pattern' && string !== undefined && !compiles(string))
      yield { at: member.at, message: `pattern ${quote(string)} is not a regular expression`, help: HELP };
    else if (!LITERALS.has(key))
      for (const child of MAPS.has(key) ? member.members() : [member]) yield* deadEnds(child, root);
  }
}

/** The schema may be meant for a Python validator, which takes inline flags and `(?P<name>`. */
function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern.replace(/^\(\?[a-z]+\)/, '').replaceAll('(?P<', '(?<')));
  } catch {
    return false;
  }
}
