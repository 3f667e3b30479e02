import type { JudgeChange } from '../core/drift-report.ts';
import { hashOf } from '../core/hash.ts';
import { byCodePoint, plural } from '../core/text.ts';
import type { JudgeOptions } from '../judge/open-judge.ts';
import type { Scored } from '../judge/outcome.ts';
import { promptHash, requestFor, type Task } from '../judge/prompt.ts';
import type { Rubric } from '../judge/rubric.ts';
import { formatWork, type Work } from '../loader/calibration-context.ts';
import { withLabel } from '../loader/calibration-label.ts';
import type { JudgeRecord, RecordEntry } from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';
import { takesTemperature } from '../providers/models.ts';
import type { Provider, Settings } from '../providers/provider.ts';
import type { Changes } from './plan.ts';
import type { Group } from './selection.ts';

/** How a task would be judged now, in the record's terms. */
export type Setup = Pick<RecordEntry, 'provider' | 'model' | 'settings' | 'hashes'>;

/** A sample's entry, and the key that the record has it under. */
export interface Baseline {
  readonly key: string;
  readonly entry: RecordEntry;
}

const sampleHash = (work: Work): string => hashOf(formatWork(work).trimEnd());

export const taskOf = (rubric: Rubric, { text, context }: Work, model: string): Task => ({
  rubric,
  text,
  context,
  model,
});

const describeSettings = (settings: Settings): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .sort(byCodePoint)
    .join(' ') || 'none';

export function setupOf(task: Task, provider: Provider): Setup {
  const settings = provider.settingsFor?.(task.model) ?? {};
  return {
    provider: provider.name,
    model: task.model,
    settings,
    hashes: {
      rubric: hashOf(task.rubric.text),
      sample: sampleHash(task),
      prompt: promptHash(task.rubric.scale),
      settings: hashOf(describeSettings({ ...settings, maxTokens: requestFor(task).maxTokens })),
    },
  };
}

/** Pairs samples with entries by path, and then follows a file that was renamed or given another label. */
export function matchRecord(record: JudgeRecord | undefined, samples: readonly Sample[]): Map<Sample, Baseline> {
  const free = new Map(Object.entries(record?.samples ?? {}));
  const matches = new Map<Sample, Baseline>();
  const pair = (ofSample: (sample: Sample) => string, ofEntry: (key: string, entry: RecordEntry) => string) => {
    const index = new Map([...free].map(([key, entry]) => [ofEntry(key, entry), { key, entry }]));
    for (const sample of samples) {
      const found = matches.has(sample) ? undefined : index.get(ofSample(sample));
      if (found && free.delete(found.key)) matches.set(sample, found);
    }
  };
  pair(
    ({ key }) => key,
    (key) => key,
  );
  pair(
    (sample) => `${sample.rubric}/${sampleHash(sample)}`,
    (key, { hashes }) => `${rubricOfKey(key)}/${hashes.sample}`,
  );
  pair(
    ({ key }) => withLabel(key, ''),
    (key) => withLabel(key, ''),
  );
  return matches;
}

export const rubricOfKey = (key: string): string => key.slice(0, key.indexOf('/'));

export const isRubricChanged = ({ text }: Rubric, baseline: Baseline | undefined): boolean =>
  baseline !== undefined && baseline.entry.hashes.rubric !== hashOf(text);

/** A sample that the record has never seen is a change. One that it has yet to score is not. */
export function findChanges(
  record: JudgeRecord | undefined,
  groups: readonly Group[],
  baselines: ReadonlyMap<Sample, Baseline>,
): Changes {
  const changes = { rubrics: new Set<string>(), samples: new Set<Sample>() };
  const pending = new Set(record?.pending?.map((key) => withLabel(key, '')));
  for (const { rubric, samples } of record ? groups : []) {
    for (const sample of samples) {
      const hashes = baselines.get(sample)?.entry.hashes;
      if (isRubricChanged(rubric, baselines.get(sample))) changes.rubrics.add(rubric.name);
      if (hashes ? hashes.sample !== sampleHash(sample) : !pending.has(withLabel(sample.key, '')))
        changes.samples.add(sample);
    }
  }
  return changes;
}

/** How the judge differs from the recorded one. A reply shows what the set-up cannot: who answered, and with what. */
export function judgeChanges(entry: RecordEntry, now: Setup, reply?: Scored): JudgeChange[] {
  const differ = (what: JudgeChange['what'], from: string, to = from) => (from === to ? undefined : { what, from, to });
  const [was, is] = [describeSettings(entry.settings), describeSettings((reply ?? now).settings)];
  // Until a reply comes, only the hash counts: the server may refuse a setting again. It also covers the output limit.
  const meantOtherwise = entry.hashes.settings !== now.hashes.settings;
  return [
    differ('provider', entry.provider, now.provider),
    differ('model', entry.answeredBy, reply?.answeredBy) ?? differ('model', entry.model, now.model),
    meantOtherwise && was === is
      ? differ('settings', was, `${is} with another output limit`)
      : differ('settings', was, meantOtherwise || reply ? is : was),
    differ('prompt', entry.hashes.prompt, now.hashes.prompt),
  ].filter((change) => change !== undefined);
}

/** Whether an entry's scores are for these files and this judge. */
export const isFresh = (entry: RecordEntry, now: Setup, reply?: Scored): boolean =>
  !entry.stale &&
  entry.hashes.rubric === now.hashes.rubric &&
  entry.hashes.sample === now.hashes.sample &&
  judgeChanges(entry, now, reply).length === 0;

/** `isCandidate`: the scores wait to be accepted. */
export type FreshEntry = RecordEntry & { readonly isCandidate?: true };

/** The newest of an entry's scores that are for these files and this judge. */
export function findFresh(entry: RecordEntry, now: Setup, reply?: Scored): FreshEntry | undefined {
  if (entry.candidate && isFresh(entry.candidate, now, reply)) return { ...entry.candidate, isCandidate: true };
  return isFresh(entry, now, reply) ? entry : undefined;
}

export function freshEntries(
  record: JudgeRecord | undefined,
  items: readonly { readonly sample: Sample; readonly setup: Setup }[],
): Map<Sample, FreshEntry> {
  const matches = matchRecord(
    record,
    items.map(({ sample }) => sample),
  );
  return new Map(
    items.flatMap(({ sample, setup }) => {
      const entry = matches.get(sample)?.entry;
      const fresh = entry && findFresh(entry, setup);
      return fresh ? [[sample, fresh]] : [];
    }),
  );
}

/**
 * An entry that was sent no temperature is still fresh, since a server that refused one may do so again. The first
 * release sent it in a way that Anthropic's API refuses, so its entries are of this kind and worth making anew.
 * Later ones note the refusal, and would only meet it again.
 */
export function warnOfTemperature(fresh: Iterable<RecordEntry>, provider: Provider): string[] {
  const isAskedFor = (model: string) => takesTemperature(model) && provider.settingsFor?.(model).temperature === 0;
  const { length } = [...fresh].filter(
    ({ model, settings, temperatureRefused }) =>
      isAskedFor(model) && !('temperature' in settings) && !temperatureRefused,
  );
  if (length === 0) return [];
  return [
    `${plural(length, 'sample was', 'samples were')} recorded at the server's own temperature, but the judge is now asked for 0; ` +
      'run: skillgate judge accept --rescore',
  ];
}

/** The command that accepts the judge that these options chose. */
export const acceptCommand = ({ provider, model }: Pick<JudgeOptions, 'provider' | 'model'>, rubric?: string): string =>
  Object.entries({ rubric, provider, model }).reduce(
    (command, [flag, value]) => (typeof value === 'string' ? `${command} --${flag} ${value}` : command),
    'skillgate judge accept',
  );
