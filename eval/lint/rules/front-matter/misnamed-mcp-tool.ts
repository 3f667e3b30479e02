import { bundledToolPrefix } from '../../../core/host/tools.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { skillWith } from '../../examples.ts';
import { entriesOf, placeOf, toolFieldsOf, toolNameOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

const SERVER = { '.mcp.json': { tracker: { type: 'http', url: 'https://tracker.example.com/mcp' } } };

export const misnamedMcpTool: Rule = {
  id: 'misnamed-mcp-tool',
  severity: 'warning',
  why: 'The tools of a server that a plugin bundles are named mcp__plugin_<plugin>_<server>__<tool>. Any other name for them matches nothing.',
  bad: { ...SERVER, ...skillWith('allowed-tools: mcp__tracker__close_issue') },
  good: { ...SERVER, ...skillWith('allowed-tools: mcp__plugin_demo_tracker__close_issue') },
  *check(plugin) {
    if (plugin.kind !== 'plugin' || plugin.mcpServers.length === 0) return;
    const ownStart = bundledToolPrefix(plugin.name, '');
    const prefixes = plugin.mcpServers.map(({ key }) => bundledToolPrefix(plugin.name, key));
    for (const field of plugin.documents.flatMap(toolFieldsOf)) {
      const entries = entriesOf(field);
      for (const entry of entries) {
        const [, server, tool = ''] = /^mcp__(.+?)(__.*)?$/.exec(toolNameOf(entry)) ?? [];
        if (server === undefined || server.includes('*') || prefixes.includes(`mcp__${server}`)) continue;
        const scoped = [ownStart + server, ownStart + server.replace(/^plugin_/, '')].find((each) =>
          prefixes.includes(each),
        );
        // Both names together serve users who set the server up by hand.
        if (scoped && !entries.some(({ text }) => text.startsWith(scoped))) {
          const message = `${quote(entry.text)} lacks the prefix that the host gives this plugin's server`;
          yield { at: placeOf(entry), message, help: `write ${quote(scoped + tool)}` };
        } else if (entry.text.startsWith(ownStart)) {
          const help = didYouMean(`mcp__${server}`, prefixes) ?? `start the name with ${quote(prefixes[0])}`;
          yield { at: placeOf(entry), message: `${quote(entry.text)} names no server of this plugin`, help };
        }
      }
    }
  },
};
