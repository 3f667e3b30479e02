import { hook } from '../../examples.ts';
import type { Example } from '../../rule.ts';

export const SHELL_SCRIPT = '#!/bin/sh\necho checked\n';

/** A hook that runs `scripts/<name>`, directly or through an interpreter. Without `text` the script is absent. */
export const hookScript = (interpreter: string, name: string, text?: string): Example => ({
  ...hook(`${interpreter} "\${CLAUDE_PLUGIN_ROOT}/scripts/${name}"`.trim()),
  ...(text === undefined ? {} : { [`scripts/${name}`]: text }),
});
