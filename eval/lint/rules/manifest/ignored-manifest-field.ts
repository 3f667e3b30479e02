import { TOLERATED_FIELDS } from '../../../core/host/names.ts';
import { isRecord } from '../../../core/objects.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { manifestWith } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import marketplaceSchema from '../../schemas/marketplace.schema.json' with { type: 'json' };
import manifestSchema from '../../schemas/plugin-manifest.schema.json' with { type: 'json' };
import { marketplaceEntriesOf } from './manifests.ts';

const MANIFEST = Object.keys(manifestSchema.properties);
const EXPERIMENTAL = Object.keys(manifestSchema.properties.experimental.properties);
const MARKETPLACE = Object.keys(marketplaceSchema.properties);
const METADATA = Object.keys(marketplaceSchema.properties.metadata.properties);
const ENTRY_ONLY = Object.keys(marketplaceSchema.properties.plugins.items.properties);
const NOTES = ['category', 'tags'];
/** The host passes over these fields when they have another shape. */
const SHAPES = {
  metadata: 'an object',
  engines: 'an object',
  binaries: 'an object',
  experimental: 'an object',
  network: 'an object',
  optionalDependencies: 'a list',
};

export const ignoredManifestField: Rule = {
  id: 'ignored-manifest-field',
  severity: 'warning',
  why: "Claude Code ignores a field of plugin.json or marketplace.json that it does not know, and `claude plugin validate --strict` fails on it. A field from which nobody expects an effect, such as `category` or one of the author's own, is INFO.",
  bad: manifestWith({ keyword: ['release'] }),
  good: manifestWith({ keywords: ['release'] }),
  *checkProject(project) {
    for (const manifest of project.plugins.flatMap((plugin) => plugin.manifest ?? [])) {
      yield* unknownFields(manifest, MANIFEST);
      yield* unknownFields(manifest.get('experimental'), EXPERIMENTAL);
      for (const [key, shape] of Object.entries(SHAPES)) {
        const { exists, at, value } = manifest.get(key);
        if (exists && !(shape === 'a list' ? Array.isArray(value) : isRecord(value)))
          yield { at, message: `${quote(key)} is ignored, as it is not ${shape}`, help: 'make it one' };
      }
      for (const field of [manifest.get('themes'), manifest.get('monitors')].filter(({ exists }) => exists)) {
        const message = `${quote(field.key)} at the top level will stop loading in a later release of Claude Code`;
        yield { at: field.keyAt, message, help: 'move it under "experimental"' };
      }
    }
    for (const { data } of project.marketplaces) {
      yield* unknownFields(data, MARKETPLACE);
      yield* unknownFields(data.get('metadata'), METADATA);
    }
    for (const entry of marketplaceEntriesOf(project)) yield* unknownFields(entry, [...MANIFEST, ...ENTRY_ONLY]);
  },
};

function* unknownFields(data: Data, known: readonly string[]): Generator<Problem> {
  for (const { key, keyAt } of data.members().filter((member) => !known.includes(member.key))) {
    const misplaced = known === MANIFEST && ENTRY_ONLY.includes(key);
    const isNote = TOLERATED_FIELDS.includes(key) || NOTES.includes(key);
    const isMeant = misplaced || MANIFEST.includes(key) || didYouMean(key, known) !== undefined;
    yield {
      at: keyAt,
      message: `Claude Code ignores the field ${quote(key)} here`,
      help: misplaced ? "move it to the plugin's marketplace entry" : (didYouMean(key, known) ?? 'remove it'),
      doubt: isMeant && !isNote ? undefined : 'another program may read it',
    };
  }
}
