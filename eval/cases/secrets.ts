import { readVariable, type Environment } from '../core/environment.ts';
import { CLAUDE_CODE_KEYS, redact } from '../providers/endpoint.ts';

export const TARGET_KEY = 'EVAL_TARGET_API_KEY';

const MODEL_KEYS = [...CLAUDE_CODE_KEYS, 'OPENAI_API_KEY'];

/** Takes the keys of this run out of a text. Call it before a text is cut, or the start of a key could be left. */
export type Hide = (text: string) => string;

/** Targets echo keys, as they are or escaped for JSON or a URL. */
export function hideKeys(env: Environment): Hide {
  const modelKeys = MODEL_KEYS.flatMap((name) => readVariable(env, name) ?? []);
  const key = readVariable(env, TARGET_KEY) ?? '';
  const escaped = JSON.stringify(key).slice(1, -1);
  const forms = key === '' ? [] : [...new Set([escaped.replaceAll('/', '\\/'), escaped, encodeURIComponent(key), key])];
  return (text) => forms.reduce((rest, form) => rest.split(form).join('[key]'), modelKeys.reduce(redact, text));
}
