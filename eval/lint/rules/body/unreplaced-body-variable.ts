import { BODY_VARIABLES } from '../../../core/host/fields.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Document, Plugin } from '../../../loader/model.ts';
import { isInInlineCommand, matchesInBody, regionOf, type BodyMatch } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import { replaceAll } from '../../problems.ts';
import { doubtAbout, isDoubtedAnywhere, withDoubt, type Doubt } from '../../prose-cues.ts';
import type { Problem, Rule } from '../../rule.ts';

const VARIABLE = /\$(?<!\\\$)(?:\{((?:CLAU|ARG|PLUGIN_|SKILL_)\w+)(?::-\.?)?\}|((?:CLAU|ARG|PLUGIN_|SKILL_)\w+))/g;
const NAMES = [...Object.keys(BODY_VARIABLES), 'ARGUMENTS'];

/** Names that people guess, beyond a slip of the finger. */
const GUESSES: readonly (readonly [RegExp, string])[] = [
  [/^(?:CLAUDE_(?:CODE_)?)?PLUGINS?_(?:ROOT|DIR|PATH|HOME|ROOT_DIR)$/, 'CLAUDE_PLUGIN_ROOT'],
  [/^(?:CLAUDE_(?:CODE_)?)?SKILLS?_(?:ROOT|DIR|PATH|HOME|DIRECTORY)$/, 'CLAUDE_SKILL_DIR'],
  [/^CLAUDE_PROJECT_(?:ROOT|PATH)$/, 'CLAUDE_PROJECT_DIR'],
];

export const unreplacedBodyVariable: Rule = {
  id: 'unreplaced-body-variable',
  severity: 'warning',
  why: 'In a body Claude Code replaces only its own variables, spelt exactly and in braces, and $ARGUMENTS without them. They are not set in the shell either, so a path built on any other form starts from nothing. It is INFO when the text may explain the variable, or show a hook.',
  bad: skillBody('Save the notes in $CLAUDE_PLUGIN_DATA/notes.md.'),
  good: skillBody('Save the notes in ${CLAUDE_PLUGIN_DATA}/notes.md.'),
  *check(plugin) {
    for (const document of plugin.documents) {
      if (document.kind === 'outputStyle' || document.kind === 'rule' || !document.file.text.includes('$')) continue;
      yield* findInPatterns(document);
      for (const match of matchesInBody(document, VARIABLE)) {
        const problem = explain(match, document, plugin);
        if (problem && !setsItself(match)) yield withDoubt(doubtOn(match), { at: match.at(), ...problem });
      }
    }
  },
};

/** A tool pattern is compared with the command after the host has replaced the variables in both. */
function* findInPatterns(document: Document): Generator<Problem> {
  const patterns = document.fields.get('allowed-tools');
  for (const data of patterns.oneOrMany()) {
    const [written, name] = /\$(CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR))\b/.exec(data.string ?? '') ?? [];
    if (written === undefined) continue;
    const message = `${quote(written)} is not replaced by Claude Code, so the pattern allows no real path`;
    yield { at: data.atPart(written), message, help: `write \${${name}}` };
  }
}

function explain(match: BodyMatch, document: Document, plugin: Plugin): Omit<Problem, 'at'> | undefined {
  const [braced, bare] = match.groups;
  const name = braced ?? bare ?? '';
  // The host replaces `$ARGUMENTS` whatever follows it.
  if (bare?.startsWith('ARGUMENTS') && document.kind !== 'agent') return undefined;
  const meant = NAMES.includes(name)
    ? name
    : (GUESSES.find(([guess]) => guess.test(name))?.[1] ?? nearNames(name, NAMES)[0]);
  if (meant === undefined) return undefined;
  const variable = lookUp(BODY_VARIABLES, meant);
  const right = variable ? `\${${meant}}` : '$ARGUMENTS';
  const works = variable
    ? variable.in.includes(document.kind) && !(variable.pluginOnly && plugin.kind === 'project')
    : document.kind !== 'agent';
  if ((works && match.written === right) || !isUse(match, meant, document)) return undefined;
  if (works) {
    // Under any other name, it may be a variable that the model is to fill in.
    const fix = replaceAll(match.file, [match.offset], match.written, name === meant ? right : undefined);
    return { message: `${quote(match.written)} is not replaced by Claude Code`, help: `write ${right}`, fix };
  }
  const place = variable?.pluginOnly ? 'outside a plugin' : `in ${document.kind}s`;
  const instead =
    document.kind === 'skill'
      ? '${CLAUDE_SKILL_DIR}'
      : `\${CLAUDE_${plugin.kind === 'project' ? 'PROJECT_DIR' : 'PLUGIN_ROOT'}}`;
  const help = /_(?:ROOT|DIR)$/.test(meant) ? `start the path from ${instead}` : 'say in words what is meant';
  return { message: `${quote(match.written)} is not replaced ${place}`, help };
}

/** As opposed to a mention of the name. */
function isUse(match: BodyMatch, meant: string, document: Document): boolean {
  const { before, after } = match;
  if (meant === 'ARGUMENTS') return document.kind !== 'agent' || regionOf(match) === undefined;
  if (isInInlineCommand(document, match.offset)) return false;
  return /^"?\//.test(after) || /\bcd "?$/.test(before) || (meant === 'CLAUDE_SESSION_ID' && !before.endsWith('`'));
}

function doubtOn(match: BodyMatch): Doubt | undefined {
  const { file, before, block = '', groups } = match;
  const name = groups[0] ?? groups[1] ?? '';
  // A hook's environment does hold the host's variables.
  const showsHook =
    /"command":|\bcommand: /.test(before) ||
    /^[ \t]*#!\/|\bhooks?\b/im.test(block) ||
    (NAMES.includes(name) && /\b(?:PreToolUse|PostToolUse|SessionStart|hooks\.json)\b/.test(file.text.slice(0, 1000)));
  if (showsHook && !name.startsWith('ARG')) return 'example';
  return !NAMES.includes(name) && isDoubtedAnywhere(match, name, 'defined')
    ? 'defined'
    : doubtAbout(match, ['negated']);
}

/** A default such as `.` is no fallback, since the variable is never set and so it always applies. */
const setsItself = ({ file, groups: [braced, bare] }: BodyMatch): boolean =>
  new RegExp(`\\b${braced ?? bare}(?:=|:-(?!\\.?\\}))`).test(file.text);
