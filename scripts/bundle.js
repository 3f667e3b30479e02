import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { validatorsFolder } from './compile-schemas.js';

const validators = {
  name: 'validators',
  resolveId: (id) => (id.startsWith('virtual:validators/') ? join(validatorsFolder, `${id.split('/')[1]}.js`) : null),
};

/** Bundles our source for Node. `options` are rolldown's. */
export const bundle = ({ plugins = [], ...options }) =>
  build({
    platform: 'node',
    plugins: [validators, ...plugins],
    // The `eval` is gray-matter's JavaScript engine, which source/other-loaders.ts replaces.
    checks: { eval: false, ineffectiveDynamicImport: false, pluginTimings: false },
    ...options,
  });

/** Bundles our source alone, as ES modules that import the packages. */
export const bundleSource = (input, dir) =>
  bundle({ input, external: (id) => !/^(\.|\0|virtual:)/.test(id) && !isAbsolute(id), output: { dir, format: 'esm' } });
