import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { manifestWith, skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { isInInlineCommand, matchesInBody } from './body-matches.ts';

const OPTION = /\$\{user_config\.(\w+)\}/g;
const MANIFEST = manifestWith({
  userConfig: { remote: { type: 'string', title: 'Remote', description: 'Where tags are pushed.' } },
});

export const unavailableOption: Rule = {
  id: 'unavailable-option',
  severity: 'warning',
  why: "In a body the host replaces ${user_config.KEY} only for a key that the manifest's userConfig declares, and never gives the model a sensitive value.",
  bad: { ...MANIFEST, ...skillBody('Push the tag to ${user_config.remtoe}.') },
  good: { ...MANIFEST, ...skillBody('Push the tag to ${user_config.remote}.') },
  *check({ kind, documents, manifest, entry }) {
    if (kind !== 'plugin') return;
    const options = [manifest, entry]
      .flatMap((each) => (each ? [each, ...each.get('channels').items()] : []))
      .flatMap((each) => each.get('userConfig').members());
    for (const document of documents) {
      if (document.kind === 'rule' || !document.file.text.includes('${user_config.')) continue;
      for (const match of matchesInBody(document, OPTION)) {
        const { groups, text, at, block } = match;
        const [key = ''] = groups;
        const option = options.find((each) => each.key === key);
        if (option?.get('sensitive').value === true) {
          const help = 'use the value in a hook or an MCP server instead';
          yield { at: at(), message: `the option ${quote(key)} is sensitive, so the host withholds it here`, help };
        }
        if (option || isInInlineCommand(match)) continue;
        // `KEY`, or a block of JSON, shows the reader how to write a plugin.
        if (key === 'KEY' || /^\W*json/.test(block ?? '')) continue;
        const help =
          didYouMean(
            key,
            options.map((each) => each.key),
          ) ?? "declare it in the manifest's userConfig";
        yield { at: at(), message: `${quote(text)} names no option of this plugin, so it is not replaced`, help };
      }
    }
  },
};
