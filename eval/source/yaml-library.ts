type YamlLibrary = typeof import('yaml');

let library: YamlLibrary | undefined;

/**
 * Loads `yaml` on first use, as most runs never need it. Positions are asked for synchronously, which rules out
 * `import()`. The bundler and vitest both supply `require`.
 */
export const yamlLibrary = (): YamlLibrary => (library ??= require('yaml') as YamlLibrary);
