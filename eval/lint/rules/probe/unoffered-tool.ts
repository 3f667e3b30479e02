import { exactNames } from '../../../core/host/matchers.ts';
import type { Location } from '../../../core/lint-report.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote, truncate } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { skillBody } from '../../examples.ts';
import type { ProbeRule } from './evidence.ts';
import { serverRunning } from './examples.ts';
import { toolNameOf } from '../../../runtime/mcp/tool-names.ts';

interface Mention {
  readonly tool: string;
  /** It is the start of a pattern, as in `list_*`. */
  readonly isStart: boolean;
  readonly at: Location;
}

function* mentionsOf(plugin: Plugin, server: string): Generator<Mention> {
  const pattern = new RegExp(String.raw`${toolNameOf(plugin, server, '')}([\w-]+)(\.?\*(?!\*)|\.\+|[[({<])?`, 'g');
  for (const { file } of plugin.documents) {
    for (const { 0: whole, 1: tool = '', 2: rest = '', index } of file.text.matchAll(pattern)) {
      const isStart = /[_-]$/.test(tool) || /[*+]/.test(rest);
      yield { tool, isStart, at: locate(file, index, index + whole.length - rest.length) };
    }
  }
  for (const { group, handler, document } of plugin.hooks) {
    for (const data of document ? [] : [group.get('matcher'), handler.get('if')]) {
      const { string: text = '' } = data;
      for (const [whole, tool = ''] of text.matchAll(pattern))
        yield { tool, isStart: !exactNames(text), at: data.atPart(whole) };
    }
    const { string: tool, at } = handler.get('tool');
    if (tool && handler.get('server').value === `plugin:${plugin.name}:${server}`) yield { tool, isStart: false, at };
  }
}

export const unofferedTool: ProbeRule = {
  id: 'unoffered-tool',
  stage: 'probe',
  severity: 'warning',
  why: "A skill, agent or hook names a tool that the plugin's server did not list. A call to it fails, and a permission or matcher for it does nothing.",
  bad: { ...serverRunning(), ...skillBody('Call `mcp__plugin_demo_notes__add_note`.') },
  good: { ...serverRunning(), ...skillBody('Call `mcp__plugin_demo_notes__add`.') },
  *checkEvidence({ plugin, servers }) {
    for (const { data, tools, dropped = [], skip } of servers) {
      // A server that lacks something may list less than it has.
      if (!tools || skip) continue;
      const start = toolNameOf(plugin, data.key, '').length;
      // `dropped-tool` reports a tool that the server lists and the host leaves out.
      const offered = [...tools, ...dropped.map(({ name }) => name)].map((tool) =>
        toolNameOf(plugin, data.key, tool).slice(start),
      );
      for (const { tool, isStart, at } of mentionsOf(plugin, data.key)) {
        if (tools.includes(tool) || offered.some((each) => (isStart ? each.startsWith(tool) : each === tool))) continue;
        const help = didYouMean(tool, offered) ?? `it offers ${truncate(offered.join(', '), 200) || 'no tool'}`;
        yield { at, message: `the server ${quote(data.key)} has no tool ${quote(tool)}`, help };
      }
    }
  },
};
