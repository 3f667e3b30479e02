import type { Rule } from '../../rule.ts';
import { duplicateJsonKey } from './duplicate-json-key.ts';
import { invalidJson } from './invalid-json.ts';
import { linkOutsideRoot } from './link-outside-root.ts';
import { unreadableFile } from './unreadable-file.ts';

export const fileRules: readonly Rule[] = [duplicateJsonKey, invalidJson, linkOutsideRoot, unreadableFile];
