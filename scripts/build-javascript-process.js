import { bundle } from './bundle.js';

/** The program that parses JavaScript. The tests start it too, so vitest runs this first. */
export default async function buildJavaScriptProcess() {
  await bundle({
    input: 'eval/source/scripts/javascript-process.ts',
    external: /^oxc-parser/,
    output: { file: 'dist/javascript-process.js', format: 'esm' },
  });
}
