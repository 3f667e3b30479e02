import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import type { OtherHost } from './host.ts';

export const OTHER_HOSTS: readonly OtherHost[] = [codex, gemini, copilot, cursor];
