import { bundledToolPrefix } from '../../../core/host/tools.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Document, Plugin } from '../../../loader/model.ts';
import { matchesInBody, regionOf } from '../../body-text.ts';
import { skillWith } from '../../examples.ts';
import { entriesOf, placeOf, toolFieldsOf, toolNameOf } from '../../field-values.ts';
import { replaceAll } from '../../problems.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Problem, Rule } from '../../rule.ts';

const SERVER = { '.mcp.json': { tracker: { type: 'http', url: 'https://tracker.example.com/mcp' } } };

export const misnamedMcpTool: Rule = {
  id: 'misnamed-mcp-tool',
  severity: 'warning',
  why: 'The tools of a server that a plugin bundles are named mcp__plugin_<plugin>_<server>__<tool>. Any other name for them matches nothing in a field, and sends the model to a tool that is not there in a body. It is INFO in a body that only speaks of a whole server, as `mcp__tracker__*`.',
  bad: { ...SERVER, ...skillWith('allowed-tools: mcp__tracker__close_issue') },
  good: { ...SERVER, ...skillWith('allowed-tools: mcp__plugin_demo_tracker__close_issue') },
  *check(plugin) {
    if (plugin.kind !== 'plugin' || plugin.mcpServers.length === 0) return;
    for (const document of plugin.documents) {
      if (document.kind === 'rule' || !document.file.text.includes('mcp__')) continue;
      yield* findInFields(document, plugin);
      yield* findInBody(document, plugin);
    }
  },
};

/** `scoped` is what the start of the name, `wrong`, should be. `others` are the names that stand beside it. */
function explain(name: string, others: string, plugin: Plugin) {
  const ownStart = bundledToolPrefix(plugin.name, '');
  const prefixes = plugin.mcpServers.map(({ key }) => bundledToolPrefix(plugin.name, key));
  const [, server, tool = ''] = /^mcp__(.+?)(__.*)?$/.exec(name) ?? [];
  const wrong = `mcp__${server}`;
  if (server === undefined || server.includes('*') || prefixes.includes(wrong)) return undefined;
  const guesses = [server, server.replace(/^plugin_/, ''), server.replace(`${plugin.name}_`, '')];
  const scoped = guesses.map((each) => ownStart + each).find((each) => prefixes.includes(each));
  // Both names together serve users who set the server up by hand.
  if (scoped && !others.includes(scoped)) {
    const fault = "lacks the prefix that Claude Code gives this plugin's server";
    return { wrong, scoped, fault, help: `write ${quote(scoped + tool)}` };
  }
  if (!name.startsWith(ownStart)) return undefined;
  const help = didYouMean(wrong, prefixes) ?? `start the name with ${quote(prefixes[0])}`;
  return { wrong, fault: 'names no server of this plugin', help };
}

function* findInFields(document: Document, plugin: Plugin): Generator<Problem> {
  for (const entries of toolFieldsOf(document).map(entriesOf)) {
    const listed = entries.map(({ text }) => text).join();
    for (const entry of entries) {
      const found = explain(toolNameOf(entry), listed, plugin);
      if (!found) continue;
      const offsets = entry.spans().map(({ start }) => start);
      const fix = replaceAll(document.file, offsets, found.wrong, found.scoped);
      yield { at: placeOf(entry), message: `${quote(entry.text)} ${found.fault}`, help: found.help, fix };
    }
  }
}

function* findInBody(document: Document, plugin: Plugin): Generator<Problem> {
  const { file, frontMatter } = document;
  const body = file.text.slice(frontMatter.bodyStart);
  for (const use of matchesInBody(document, /\bmcp__[\w-]+?__[\w*-]+/g)) {
    const found = explain(use.written, body, plugin);
    if (!found || regionOf(use)?.kind === 'comment') continue;
    const fix = replaceAll(file, [use.offset], found.wrong, found.scoped);
    const problem = { at: use.at(), message: `${quote(use.written)} ${found.fault}`, help: found.help, fix };
    yield withDoubt(use.written.includes('*') ? 'aside' : doubtAbout(use, ['negated', 'alternative']), problem);
  }
}
