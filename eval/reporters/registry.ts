import type { Reporter } from './reporter.ts';

export const reporters = {
  console: async () => (await import('./console/console.ts')).renderConsole,
  json: async () => (await import('./json.ts')).renderJson,
} satisfies Record<string, () => Promise<Reporter>>;

export type Format = keyof typeof reporters;
