import type { Reporter } from './reporter.ts';

export const reporters = {
  console: async () => (await import('./console/console.ts')).renderConsole,
  json: async () => (await import('./json.ts')).renderJson,
  sarif: async () => (await import('./sarif.ts')).renderSarif,
  junit: async () => (await import('./junit.ts')).renderJunit,
  github: async () => (await import('./github.ts')).renderGithub,
  markdown: async () => (await import('./markdown.ts')).renderMarkdown,
  html: async () => (await import('./html/page.ts')).renderHtml,
} satisfies Record<string, () => Promise<Reporter>>;

export type Format = keyof typeof reporters;
