import type { Rule } from '../../rule.ts';
import { duplicateKey } from './duplicate-key.ts';
import { invalidJsonSchema } from './invalid-json-schema.ts';
import { invalidJson } from './invalid-json.ts';
import { symlinkOutsideRoot } from './symlink-outside-root.ts';
import { unreadableFile } from './unreadable-file.ts';
import { wrongEncoding } from './wrong-encoding.ts';

export const fileRules: readonly Rule[] = [
  duplicateKey,
  invalidJson,
  invalidJsonSchema,
  symlinkOutsideRoot,
  unreadableFile,
  wrongEncoding,
];
