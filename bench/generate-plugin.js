import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const STEP = 'Read the input, list each decision with its owner, and check the result with `git diff` before going on.';

const skill = (i) => `---
name: task-${i}
description: Tidies the notes of task ${i} into a summary. Use when the user asks to clean up task ${i}.
allowed-tools: Read, Grep, Bash(git diff *)
---

# Task ${i}

Follow [the guide](references/guide.md).

${Array.from({ length: 20 }, (_, step) => `${step + 1}. ${STEP}`).join('\n')}

\`\`\`sh
git status --short
\`\`\`
`;

/** A plugin whose skills each have 2.5 KB of text, tools, a fenced block and a link to a page of their own. */
export function generatePlugin(root, skills) {
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write(
    '.claude-plugin/plugin.json',
    JSON.stringify({ name: 'tasks', version: '1.0.0', description: 'Tasks.', author: { name: 'Bench' } }),
  );
  for (let i = 0; i < skills; i++) {
    write(`skills/task-${i}/SKILL.md`, skill(i));
    write(`skills/task-${i}/references/guide.md`, `# Guide\n\n${STEP}\n`);
  }
}
