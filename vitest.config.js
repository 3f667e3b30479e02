import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { supervisorModule } from './scripts/bundle.js';
import { validatorsFolder } from './scripts/compile-schemas.js';

export default defineConfig({
  resolve: { alias: { 'virtual:validators': validatorsFolder, 'virtual:supervisor': supervisorModule } },
  test: {
    // The source keeps no state between runs, and importing it afresh for each of 150 files would take most of the time.
    isolate: false,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    globalSetup: 'scripts/build-javascript-process.js',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    coverage: {
      include: ['eval/**/*.ts'],
      // It runs in a process of its own.
      exclude: ['eval/sandbox/supervisor.ts'],
      reporter: ['text-summary', 'json'],
      thresholds: { lines: 90, functions: 90 },
    },
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**', '**/node_modules/**'] },
      },
      // These need programs that `npm ci` does not install: see docs/contributing.md.
      { extends: true, test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], testTimeout: 240_000 } },
    ],
  },
});
