import { isRecord } from '../core/objects.ts';
import type { Document, Hook, HookSet } from './model.ts';

export const hookSetsIn = (documents: readonly Document[]): HookSet[] =>
  documents.flatMap((document) => {
    const events = document.fields.get('hooks');
    return events.exists && events.value !== null ? [{ events, document }] : [];
  });

export const hooksOf = (sets: readonly HookSet[]): Hook[] =>
  sets.flatMap(({ events, document }) =>
    events.members().flatMap((groups) =>
      groups.items().flatMap((group) =>
        group
          .get('hooks')
          .items()
          .filter((handler) => isRecord(handler.value))
          .map((handler) => ({ event: groups.key, group, handler, document })),
      ),
    ),
  );

/** The host does not wait for such a hook, so it decides nothing. */
export const runsInBackground = ({ handler }: Hook): boolean =>
  ['async', 'asyncRewake'].some((key) => handler.get(key).value === true);
