import { hashOf } from '../../core/hash.ts';
import { truncate } from '../../core/text.ts';
import type { Player } from './player.ts';
import { hashOfFiles } from './plugin-files.ts';
import type { Recording } from './recording.ts';
import type { Take } from './take.ts';
import type { Told } from './told.ts';

/** How a replayed session differs from the recorded one. */
export interface Differences {
  /** The calls that worked, and now do not. */
  readonly broken: readonly string[];
  /** The sources whose words are new, changed or gone. */
  readonly changed: readonly string[];
  /** Other signs that the model would now be in another position. */
  readonly strayed: readonly string[];
  /** Its instructions have changed, so a failure may be that of a call which the model would no longer make. */
  readonly isRedirected: boolean;
}

export const pluginHashOf = ({ setup }: Take): string =>
  hashOf(setup.installs.map(({ installed }) => hashOfFiles(installed)).join());

export function compare(recording: Recording, take: Take, player: Player, told: readonly Told[]): Differences {
  const calls = player.calls().map((call) => ({ ...call, now: take.calls.get(call.id) }));
  const describe = ({ tool, input = {}, place }: (typeof calls)[number]) =>
    `${tool} ${truncate(JSON.stringify(input), 200)}, in ${place},`;
  const worked = calls.filter(({ fails }) => !fails);
  const broken = worked
    .filter(({ now }) => now?.failed)
    .map((call) => `${describe(call)} worked and now fails: ${truncate(take.setup.show(call.now?.result ?? ''), 500)}`);
  const unmade = player.unanswered || take.isCutShort ? undefined : worked.find(({ isPlayed }) => !isPlayed);
  const mended = calls.filter(({ fails, now }) => fails && now?.result !== undefined && !now.failed);
  return {
    broken: unmade && broken.length === 0 ? [`${describe(unmade)} worked and is now never reached`] : broken,
    strayed: [
      ...mended.map((call) => `${describe(call)} failed and now works`),
      ...[player.unanswered ?? (take.isCutShort ? undefined : player.unplayed) ?? []].flat(),
    ],
    ...compareTold(recording, told, recording.pluginHash === pluginHashOf(take)),
  };
}

/** When no file of the plugin has changed, what its programs print differs only by the day or the machine. */
function compareTold({ told: before }: Recording, told: readonly Told[], isSamePlugin: boolean) {
  if (!before) return { changed: [], isRedirected: false };
  const hashesOf = ({ hash, programHash }: Told) => [hash, programHash];
  const [known, present] = [new Set<unknown>(Object.values(before)), new Set(told.flatMap(hashesOf))];
  const added = told.filter(
    (each) => !hashesOf(each).some((hash) => known.has(hash)) && !(isSamePlugin && each.programHash),
  );
  const gone = isSamePlugin ? [] : Object.keys(before).filter((source) => !present.has(before[source]));
  return {
    changed: [...new Set([...added.map(({ source }) => source), ...gone])],
    isRedirected: added.some(({ isInstruction }) => isInstruction),
  };
}
