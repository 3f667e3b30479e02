import { compileIfQuick, parseCondition } from '../../../core/host/matchers.ts';
import { BUILT_IN_AGENTS } from '../../../core/host/fields.ts';
import { bundledToolPrefix, RETIRED_TOOLS, TOOL_NAMES } from '../../../core/host/tools.ts';
import { lookUp } from '../../../core/objects.ts';
import { didYouMean, nearNames } from '../../../core/suggest.ts';
import { listChoices, quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { respellName } from '../../letter-case.ts';

export interface Dead {
  readonly cause: string;
  readonly help: string;
  /** Whether it is surely a mistake, and not a name that we do not know. */
  readonly slip: boolean;
  /** The same text in the right letter case. */
  readonly respelt?: string;
}

/** Says why one alternative of a matcher can never fire. Undefined when it can, or when we cannot tell. */
export function judgeAlternative(
  part: string,
  exact: boolean,
  matches: 'tool' | 'agent' | readonly string[],
  plugin: Plugin,
): Dead | undefined {
  const gone = matches === 'agent' ? findGoneAgent(part, plugin) : undefined;
  if (gone) return gone;
  const pattern = exact ? undefined : compileIfQuick(part);
  if (!exact && !pattern) return undefined;
  const fits = (name: string) => pattern?.test(name) ?? name === part;
  const word = exact ? part : part.replace(/^\^|(\.\*)?\$?$/g, '');
  if (matches === 'agent') return judgeAgent(word, fits, plugin);
  const known = matches === 'tool' ? TOOL_NAMES : matches;
  if (known.some(fits)) return undefined;
  if (matches === 'tool' && word.includes('mcp_')) return judgeServerTool(word, exact, plugin);

  const cased = respellName(word, known);
  if (cased)
    return { cause: 'letter case matters', help: `write "${cased}"`, slip: true, respelt: part.replace(word, cased) };
  const slip = nearNames(word, known).length > 0;
  if (matches !== 'tool') {
    const help = didYouMean(word, known) ?? `use ${listChoices(known.map(quote))}, joined by "|"`;
    return { cause: 'the event has no such cause', help, slip };
  }
  const tool = parseCondition(part)?.tool;
  if (tool && known.includes(tool)) {
    const help = `match "${tool}", and put this rule in the handler's "if"`;
    return { cause: "a matcher sees only the tool's name", help, slip: true };
  }
  if (/\\\.|[ :/="'](?![*?])/.test(part.replace(/\[.*\]|\(.*\)/g, ''))) {
    const help = 'join tool names with "|", and test arguments with the handler\'s "if"';
    return { cause: "a matcher sees only the tool's name", help, slip: true };
  }
  // A loose pattern may fit a tool of any MCP server.
  if (!exact && !(part.startsWith('^') && /^\w+$/.test(word))) return undefined;
  const successor = lookUp(RETIRED_TOOLS, word);
  if (successor) return { cause: 'Claude Code no longer has that tool', help: `match "${successor}"`, slip: false };
  return { cause: 'no known tool has that name', help: didYouMean(word, known) ?? 'use the name of a tool', slip };
}

function judgeServerTool(word: string, exact: boolean, { kind, name, mcpServers }: Plugin): Dead | undefined {
  const [, server = '', tool] = word.split('__');
  if (kind === 'plugin' && mcpServers.some(({ key }) => key === server)) {
    const help = `write "${bundledToolPrefix(name, server)}__${tool || '.*'}"`;
    return { cause: "the tools of a bundled server carry the plugin's name", help, slip: true };
  }
  if (!exact || (word.startsWith('mcp__') && tool)) return undefined;
  const help = `write "mcp__${server || '<server>'}__.*" for every tool of a server`;
  return { cause: 'a plain name must be the whole name of a tool', help, slip: true };
}

function judgeAgent(word: string, fits: (name: string) => boolean, plugin: Plugin): Dead | undefined {
  if (plugin.kind !== 'plugin') return undefined;
  const agents = plugin.documents.filter(({ kind }) => kind === 'agent').map(({ name }) => name);
  const scoped = agents.map((name) => `${plugin.name}:${name}`);
  if (scoped.some(fits)) return undefined;
  if (!agents.includes(word)) return undefined;
  return { cause: "a plugin's agent carries the plugin's name", help: `write "^${plugin.name}:${word}$"`, slip: true };
}

/** As `demo:a`, `^(demo:)?a$` or `demo:(a|b)`. */
const SCOPED_NAMES = /^\^?(?:\((?:\?:)?([\w-]+):\)\?|([\w-]+):)(?:\((?:\?:)?([\w:|-]+)\)|([\w:-]+))(\$?)$/;

function findGoneAgent(part: string, { kind, name, documents }: Plugin): Dead | undefined {
  const [, optional, scope = optional, list, names = list ?? '', end] = SCOPED_NAMES.exec(part) ?? [];
  if (kind !== 'plugin' || scope !== name) return undefined;
  const agents = documents.filter((each) => each.kind === 'agent').map((each) => each.name);
  const known = [...agents, ...(optional ? BUILT_IN_AGENTS : [])];
  const gone = names.split('|').find((each) => !known.some((agent) => (end ? agent === each : agent.startsWith(each))));
  if (gone === undefined) return undefined;
  const scoped = agents.map((agent) => `${name}:${agent}`);
  return {
    cause: list ? `the plugin has no agent ${quote(gone)}` : 'the plugin has no such agent',
    help: didYouMean(`${name}:${gone}`, scoped) ?? 'name one of its agents',
    slip: true,
  };
}
