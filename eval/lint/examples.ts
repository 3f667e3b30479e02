// Short ways to write the files of a rule's examples.
import type { Example } from './rule.ts';

const DESCRIPTION = 'description: Ships a release. Use when the user asks to release.';

const markdown = (fields: string, body: string): string => `---\n${fields}\n---\n${body}\n`;

export const skill = (fields = DESCRIPTION, body = 'Tag the release.'): Example => ({
  'skills/ship/SKILL.md': markdown(fields, body),
});

/** A skill with a good description and this body. */
export const skillBody = (body: string): Example => skill(DESCRIPTION, body);

/** As `skillBody`, with leave to run any inline command. */
export const skillRunning = (body: string): Example => skill(`${DESCRIPTION}\nallowed-tools: Bash`, body);

/** A skill with a good description and these fields too. */
export const skillWith = (fields: string): Example => skill(`${DESCRIPTION}\n${fields}`);

export const agentWith = (fields = ''): Example => ({
  'agents/reviewer.md': markdown(
    `name: reviewer\ndescription: Reviews a change.\n${fields}`.trim(),
    'List the mistakes.',
  ),
});

export const manifestWith = (fields: object): Example => ({
  '.claude-plugin/plugin.json': { name: 'demo', ...fields },
});

export const marketplaceOf = (...plugins: object[]): Example => ({
  '.claude-plugin/marketplace.json': { name: 'tools', owner: { name: 'Tools team' }, plugins },
});

/** One hook. A string is its command. */
export const hook = (handler: string | object, event = 'PreToolUse', matcher?: string): Example => ({
  'hooks/hooks.json': {
    hooks: {
      [event]: [{ matcher, hooks: [typeof handler === 'string' ? { type: 'command', command: handler } : handler] }],
    },
  },
});
