import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { modelFor, providerFor, type JudgeOptions } from '../judge/open-judge.ts';
import type { Workspace } from '../loader/workspace.ts';
import { resolveModel } from '../providers/models.ts';
import { setInJson, type Setting } from '../source/set-in-json.ts';
import { writeWhole } from '../source/write-whole.ts';

export interface ConfigChange {
  readonly file: string;
  readonly settings: readonly Setting[];
}

/** What config must say for later runs to use the judge that these flags chose for these rubrics. */
export function planConfigChange(
  { root, config, configData, samplesFolder }: Workspace,
  options: Pick<JudgeOptions, 'provider' | 'model'>,
  rubrics: readonly string[],
  isWholeSet: boolean,
): ConfigChange | undefined {
  const { provider } = options;
  const settings: Setting[] = [];
  if (typeof provider === 'string' && provider !== providerFor(config, {})) {
    if (!isWholeSet) throw new UsageError('all rubrics share one provider, so leave out --rubric or --provider');
    settings.push([['judge', 'provider'], provider]);
  }
  const model = options.model && resolveModel(options.model);
  const others = model ? rubrics.filter((rubric) => modelFor(config, {}, rubric) !== model) : [];
  if (!isWholeSet) settings.push(...others.map((rubric): Setting => [['judge_models', 'overrides', rubric], model]));
  else if (model) {
    if (modelFor(config, {}) !== model) settings.push([['judge_models', 'default'], model]);
    const overridden = others.filter((rubric) => lookUp(config.judge_models?.overrides ?? {}, rubric));
    settings.push(...overridden.map((rubric): Setting => [['judge_models', 'overrides', rubric]]));
  }
  if (settings.length === 0) return undefined;
  const places = [posix.join(samplesFolder, '../config.json'), 'eval/config.json'];
  const file = configData?.file.path ?? places.find((place) => !existsSync(resolve(root, place)));
  if (file === undefined) throw new UsageError("config.json is another program's; name skillgate's with --config");
  return { file, settings };
}

/** Keeps the rest of the file as it is written, and says what changed. */
export function changeConfig({ root, configData }: Workspace, { file, settings }: ConfigChange): string[] {
  const { raw = '{}\n', bom = false } = configData?.file ?? {};
  const text = setInJson(raw, settings);
  writeWhole(resolve(root, file), file, bom ? `\uFEFF${text}` : text);
  return settings.map(([path, value]) => `${file}: ${path.join('.')} ${value ? `is now ${value}` : 'is removed'}`);
}
