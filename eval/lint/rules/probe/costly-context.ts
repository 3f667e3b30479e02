import { formatCount } from '../../../core/text.ts';
import { placeOfPlugin, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';

const CEILING = { 'config.json': { plugin_probe: { max_context_chars: 1000 } } };

export const costlyContext: ProbeRule = {
  id: 'costly-context',
  stage: 'probe',
  severity: 'warning',
  why: 'The plugin adds more to every conversation than `plugin_probe.max_context_chars` allows. That counts its listing entries, its tool definitions, and what its hooks add at the start and to one prompt. There is no ceiling until config sets one.',
  bad: { ...CEILING, ...hookRunning("console.log('Write a test first. '.repeat(100));") },
  good: { ...CEILING, ...hookRunning("console.log('Write a test first.');") },
  *checkEvidence({ plugin, context: { total, listing, tools, sessionStart, eachPrompt } }, { config }) {
    const limit = config.plugin_probe?.max_context_chars;
    if (limit === undefined || total <= limit) return;
    yield {
      at: placeOfPlugin(plugin),
      message: `the plugin adds ${formatCount(total)} characters to every conversation; the limit is ${formatCount(limit)}`,
      help: `shorten the listing (${formatCount(listing)}), the tool definitions (${formatCount(tools)}) or what hooks add (${formatCount(sessionStart + eachPrompt)})`,
    };
  },
};
