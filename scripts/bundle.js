import { writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { validatorsFolder } from './compile-schemas.js';

export const supervisorModule = join(validatorsFolder, '..', 'supervisor.js');

const virtualModules = {
  name: 'virtual-modules',
  resolveId(id) {
    if (id === 'virtual:supervisor') return supervisorModule;
    return id.startsWith('virtual:validators/') ? join(validatorsFolder, `${id.split('/')[1]}.js`) : null;
  },
};

/** Bundles our source for Node. `options` are rolldown's. */
export const bundle = ({ plugins = [], ...options }) =>
  build({
    platform: 'node',
    plugins: [virtualModules, ...plugins],
    // The `eval` is gray-matter's JavaScript engine, which source/other-loaders.ts replaces.
    checks: { eval: false, ineffectiveDynamicImport: false, pluginTimings: false },
    ...options,
  });

/** Bundles our source alone, as ES modules that import the packages. */
export const bundleSource = (input, dir) =>
  bundle({ input, external: (id) => !/^(\.|\0|virtual:)/.test(id) && !isAbsolute(id), output: { dir, format: 'esm' } });

/** A sandbox shows none of skillgate's own files, so the program that it wraps is carried in as a text. */
export async function buildSupervisor() {
  const output = { format: 'cjs', comments: false };
  const built = await bundle({
    input: join(validatorsFolder, '../../eval/sandbox/supervisor.ts'),
    write: false,
    output,
  });
  writeFileSync(supervisorModule, `export default ${JSON.stringify(built.output[0].code)};\n`);
}
