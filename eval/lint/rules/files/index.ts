import type { Rule } from '../../rule.ts';
import { duplicateJsonKey } from './duplicate-json-key.ts';
import { invalidJsonSchema } from './invalid-json-schema.ts';
import { invalidJson } from './invalid-json.ts';
import { linkOutsideRoot } from './link-outside-root.ts';
import { unreadableFile } from './unreadable-file.ts';
import { wrongEncoding } from './wrong-encoding.ts';

export const fileRules: readonly Rule[] = [
  duplicateJsonKey,
  invalidJsonSchema,
  invalidJson,
  linkOutsideRoot,
  unreadableFile,
  wrongEncoding,
];
