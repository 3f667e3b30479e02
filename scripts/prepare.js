// npm runs this before it packs or links the package. A fresh checkout may not have the packages that build it.
import { existsSync } from 'node:fs';
import { spawnSync } from 'node:child_process';

if (!existsSync('node_modules/rolldown')) {
  // npm sets this while it prepares a git URL. It would link the install to a clone that it then deletes.
  const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global: global, npm_config_install_links: copies } = process.env;
  if (fromGit && global === 'true' && copies !== 'true') {
    console.error(
      'npm cannot install this globally from a git URL. Run npm pack --allow-git=all URL, and install that tarball.',
    );
    process.exit(1);
  }
  const command = 'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund';
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 2);
}
await import('./build.js');
