import type { Location } from '../../../core/lint-report.ts';
import type { Plugin } from '../../../loader/model.ts';
import { isSurelyRun } from '../../../loader/programs/model.ts';
import { packageOf } from '../../../loader/programs/named-packages.ts';
import { INSTALLS } from '../../../loader/programs/program-log.ts';
import { locate } from '../../../source/location.ts';
import { hook } from '../../examples.ts';
import type { Example } from '../../rule.ts';

interface PackageUse {
  readonly name: string;
  readonly at: Location;
  /** Why the plugin may work without what an install gives. */
  readonly doubt?: string;
}

/** Where the plugin's code needs one of its locked packages. The sure ones come first. */
export function packageUses({ packages, programs: { scripts, references, commands } }: Plugin): PackageUse[] {
  const installs =
    commands.some(({ facts }) => facts?.builds) ||
    scripts.some(({ role, shell, file }) => role === 'run' && (shell?.builds || INSTALLS.test(file?.text ?? '')));
  const imports = scripts.flatMap(({ file, role, javascript }) =>
    file && javascript
      ? javascript.imports.map(({ specifier, offset, optional }) => ({ path: specifier, file, offset, role, optional }))
      : [],
  );
  const paths = references.map((each) => ({ ...each, path: /node_modules\/(.*)/.exec(each.written)?.[1] ?? '' }));
  const uses = [...imports, ...paths].flatMap(({ path, file, offset, role, optional }) => {
    const name = packageOf(path, false);
    if (optional || !isSurelyRun(role) || !(name === '.bin' || packages?.names.has(name))) return [];
    const doubt = installs
      ? 'the plugin may install it itself'
      : role === 'run'
        ? undefined
        : 'the model may install it';
    return { name: name === '.bin' ? path : name, at: locate(file, offset), doubt };
  });
  return [...uses.filter(({ doubt }) => !doubt), ...uses.filter(({ doubt }) => doubt)];
}

/** A hook that needs the package `dates`. `locked` adds to its entry in the lockfile. */
export function needingPackage(manifest: object = {}, locked: object = {}): Example {
  const own = { dependencies: { dates: '1.0.0' } };
  return {
    ...hook('node "${CLAUDE_PLUGIN_ROOT}/check.mjs"'),
    'check.mjs': 'import "dates";\n',
    'package.json': { ...own, ...manifest },
    'package-lock.json': {
      lockfileVersion: 3,
      packages: { '': own, 'node_modules/dates': { version: '1.0.0', ...locked } },
    },
  };
}
