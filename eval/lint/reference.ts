// The rule reference, for `skillgate rules` and docs/rules.md.
import type { Example, Rule } from './rule.ts';
import { RULE_GROUPS, RULES } from './rules/index.ts';

export function listRules(): string {
  const width = Math.max(...RULES.map(({ id }) => id.length));
  const line = ({ id, severity, why }: Rule) =>
    `  ${id.padEnd(width)}  ${severity.toUpperCase().padEnd(8)}  ${why.replace(/(?<=\.) [A-Z`].*/, '')}\n`;
  const groups = Object.entries(RULE_GROUPS).map(([heading, rules]) => `${heading}\n${rules.map(line).join('')}`);
  return [...groups, `"skillgate rules ID" explains a rule, with examples.\n`].join('\n');
}

const severityOf = ({ severity, stage }: Rule): string =>
  `${severity.toUpperCase()}${stage ? `, with --${stage}` : ''}`;

export const explainRule = (rule: Rule): string =>
  `${rule.id} (${severityOf(rule)})\n\n${rule.why}\n\n${showExamples(rule)}\n`;

export function renderReference(): string {
  const entry = (rule: Rule) => {
    const examples = showExamples(rule);
    const fence = '`'.repeat(examples.includes('```') ? 5 : 3);
    const why = rule.why.replace(/`[^`]*`|[<$*]/g, (part) => (part.length > 1 ? part : `\\${part}`));
    return `### ${rule.id}\n\n**${severityOf(rule)}.** ${why}\n\n<details><summary>Example</summary>\n\n${fence}text\n${examples}\n${fence}\n\n</details>\n`;
  };
  return [
    '<!-- Generated from the rules by `npm run docs`. -->\n\n# Rules\n',
    `A finding ends with the name of its rule, as in \`[cut-value]\`. Look it up here, or run \`skillgate rules cut-value\`.\n`,
    '| Severity | Means |\n|---|---|\n| CRITICAL | Claude Code rejects it, drops it, or it fails when run. |\n| WARNING | It loads but probably not as meant, passes a size limit, or breaks other Agent Skills loaders. |\n| INFO | Style, or a finding in doubt. It never changes the exit code, and `--verbose` lists it. |\n',
    'Each example is part of a plugin named `demo`, and a test lints it. To change a severity or silence a finding, see [Configuration](configuration.md).\n',
    ...Object.entries(RULE_GROUPS).flatMap(([heading, rules]) => [`## ${heading}\n`, ...rules.map(entry)]),
  ].join('\n');
}

/** A file that the good example leaves as it was is shown once. */
export function showExamples(rule: Rule): string {
  const { bad, good } = rule;
  const released = (rule.stage && rule.released) ?? [];
  const show = (example: Example, earlier: Example = {}) =>
    Object.entries(example).map(([path, content]) =>
      JSON.stringify(content) === JSON.stringify(earlier[path])
        ? `  ${path}, as above`
        : `  ${path}\n${showContent(content)}`,
    );
  const before = released.flatMap((example) => ['Released:', ...show(example), '']);
  return [...before, 'Bad:', ...show(bad, released.at(-1)), '', 'Good:', ...show(good, bad)].join('\n');
}

function showContent(content: string | object): string {
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 1).replace(/\n */g, ' ');
  const lines = text.replace(/\n$/, '').replaceAll('\r', '\\r').replaceAll('\uFEFF', '<BOM>').split('\n');
  const shown = lines.length > 25 ? [...lines.slice(0, 8), `… (${lines.length} lines)`] : lines;
  return shown
    .map((line) => `    ${line.length > 300 ? `${line.slice(0, 70)}… (${line.length} characters)` : line}`.trimEnd())
    .join('\n');
}
