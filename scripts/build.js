// Builds dist/. The command is one bundle, since opening hundreds of module files would take longer than linting.
import { build } from 'esbuild';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compileSchemas, validatorsFolder } from './compile-schemas.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
await compileSchemas();

await build({
  entryPoints: { skillgate: 'eval/cli/bin.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  alias: { 'virtual:validators': validatorsFolder },
  define: { 'import.meta.dirname': '__dirname' },
  external: ['@anthropic-ai/sdk', 'typescript'],
  logLevel: 'warning',
});
