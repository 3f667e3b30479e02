import { LISTING_LIMITS } from '../core/host/limits.ts';
import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document, PluginParts } from '../loader/model.ts';
import { isManual, listingText, textOf } from './field-values.ts';

/** One line of the lists from which the model chooses skills and agents. */
export interface ListingEntry {
  readonly document: Document;
  readonly characters: number;
}

/** What a plugin adds to every request before any of it is used. */
export function listingOf({ kind, name, documents }: PluginParts): ListingEntry[] {
  const prefix = kind === 'plugin' ? `${name}:` : '';
  return documents.flatMap((document) => {
    const line = document.kind === 'agent' ? agentLine(prefix, document) : skillLine(prefix, document);
    return line === undefined ? [] : { document, characters: line.length + 1 };
  });
}

export const charactersOf = (entries: readonly ListingEntry[]): number =>
  entries.reduce((sum, { characters }) => sum + characters, 0);

function skillLine(prefix: string, document: Document): string | undefined {
  const { name, fields } = document;
  const text = listingText(document);
  if (!isSkillOrCommand(document) || isManual(document) || !text) return undefined;
  const alias = textOf(fields.get('name'));
  return `- ${prefix}${name}${alias && alias !== name ? ` (${prefix}${alias})` : ''}: ${text.slice(0, LISTING_LIMITS.entry)}`;
}

const agentLine = (prefix: string, { name, fields }: Document): string =>
  `- ${prefix}${textOf(fields.get('name')) || name}: ${textOf(fields.get('description'))}`;
