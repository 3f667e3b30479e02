// Builds dist/: the command, with its packages bundled in, and the library, which imports them.

import { chmodSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { parseSync } from 'oxc-parser';
import buildJavaScriptProcess from './build-javascript-process.js';
import { buildSupervisor, bundle, bundleSource } from './bundle.js';
import { compileSchemas } from './compile-schemas.js';
import { declareTypes } from './declare-types.js';
import { lazyValidators } from './lazy-validators.js';
import { licenceNotices } from './licence-notices.js';

/** Large packages that Tier 1 can start without. Bundling them would slow the build, so load each with `import()`. */
const UNBUNDLED = [
  '@anthropic-ai/sandbox-runtime',
  '@anthropic-ai/sdk',
  'typescript',
  'undici',
  'vscode-languageserver',
];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
await compileSchemas();
await buildSupervisor();

await bundleSource('./eval/index.ts', 'dist/library');
declareTypes('dist/library/types');
await buildJavaScriptProcess();

/** Packages that are required on first use, so that each is a part of its own. */
const LATE_PARTS = {
  yaml: 'yaml',
  'gray-matter': 'gray-matter',
  commonmark: '@lezer/markdown',
  'valid-range': 'semver/ranges/valid.js',
};

/** Nearly every run lints and prints. A call from one part into another goes through a getter, so these join the first. */
const FIRST_PART = ['../lint/lint-parts.ts', '../lint/lint-workspace.ts', '../reporters/console/console.ts'];

const inFirstPart = {
  name: 'in-first-part',
  transform: (code, id) =>
    /cli[\\/]bin\.ts$/.test(id) ? FIRST_PART.map((path) => `import '${path}';`).join('') + code : null,
};

const forLauncher = {
  name: 'for-launcher',
  resolveId(id, importer) {
    const part = importer && Object.keys(LATE_PARTS).find((name) => LATE_PARTS[name] === id);
    return part ? { id: `./${part}.cjs`, external: true } : null;
  },
  // js-yaml loads a JavaScript parser at start, for a tag that gray-matter's safe loader never reads.
  transform: (code, id) =>
    /js-yaml.*function\.js$/.test(id) ? code.replace("_require('esprima')", 'undefined') : null,
  // Code that is loaded from bytecode cannot use `import()`, so the launcher lends its own.
  renderChunk(code) {
    const ends = parseSync('part.cjs', code).module.dynamicImports.map(({ start }) => start + 'import'.length);
    return ends.toSorted((a, b) => b - a).reduce((text, end) => `${text.slice(0, end)}Module${text.slice(end)}`, code);
  },
};

// Opening hundreds of module files would take longer than linting, so each `import()` gets one part.
const { output } = await bundle({
  input: { bin: 'eval/cli/bin.ts', ...LATE_PARTS },
  plugins: [lazyValidators, inFirstPart, forLauncher],
  resolve: { mainFields: ['module', 'main'] },
  external: (id) => UNBUNDLED.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    dir: 'dist/cli',
    format: 'cjs',
    exports: 'named',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    comments: false,
    strict: true,
    // V8 checks at each use of a `const` that it has been set.
    topLevelVar: true,
  },
});
writeFileSync('dist/cli/NOTICES.txt', licenceNotices(output.flatMap(({ moduleIds }) => moduleIds ?? [])));
copyFileSync('scripts/launcher.cjs', 'dist/skillgate.cjs');
copyFileSync('scripts/load-part.cjs', 'dist/load-part.cjs');
chmodSync('dist/skillgate.cjs', 0o755);

const { saveBytecode } = createRequire(import.meta.url)('../dist/load-part.cjs');
for (const { type, fileName } of output) if (type === 'chunk') saveBytecode(fileName);
