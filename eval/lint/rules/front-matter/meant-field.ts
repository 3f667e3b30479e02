import { FIELDS } from '../../../core/host/fields.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import type { Document } from '../../../loader/model.ts';

const IN_SKILLS = {
  tools: 'allowed-tools',
  'allowed-tool': 'allowed-tools',
  args: 'arguments',
  desc: 'description',
  globs: 'paths',
  'hide-from-slash-command-tool': 'disable-model-invocation',
  'disable-invocation': 'disable-model-invocation',
  'subagent-type': 'agent',
};

/** Names that other tools, or other kinds of file, use for the same idea. */
const OTHER_NAMES: Record<Document['kind'], Readonly<Record<string, string>>> = {
  skill: IN_SKILLS,
  command: IN_SKILLS,
  agent: { 'allowed-tools': 'tools', 'denied-tools': 'disallowedTools', desc: 'description' },
  outputStyle: {},
  rule: { globs: 'paths', glob: 'paths', applyTo: 'paths' },
};

/** The field that the author surely meant by a key that the host does not know. */
export function meantField({ kind }: Document, key: string): string | undefined {
  const others = OTHER_NAMES[kind];
  const [near] = Object.hasOwn(others, key)
    ? [key]
    : nearNames(key, [...Object.keys(FIELDS[kind]), ...Object.keys(others)]);
  return near === undefined ? undefined : (lookUp(others, near) ?? near);
}
