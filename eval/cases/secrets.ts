import { readVariable, type Environment } from '../core/environment.ts';
import { claudeCodeSecrets, hideSecrets } from '../providers/endpoint.ts';

export const TARGET_KEY = 'EVAL_TARGET_API_KEY';

/** Takes the keys of this run out of a text. Call it before a text is cut, or the start of a key could be left. */
export type Hide = (text: string) => string;

/** Targets echo keys, as they are or escaped for JSON or a URL. */
export function hideKeys(env: Environment): Hide {
  const modelKeys = [...claudeCodeSecrets(env), readVariable(env, 'OPENAI_API_KEY') ?? ''];
  const key = readVariable(env, TARGET_KEY) ?? '';
  const escaped = JSON.stringify(key).slice(1, -1);
  const forms = key === '' ? [] : [...new Set([escaped.replaceAll('/', '\\/'), escaped, encodeURIComponent(key), key])];
  return (text) => forms.reduce((rest, form) => rest.split(form).join('[key]'), hideSecrets(text, modelKeys));
}
