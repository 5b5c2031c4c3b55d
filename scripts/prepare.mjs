// npm runs this before it packs Reins, and when it installs Reins from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;

// For a global install, npm does not install the build's own dependencies in its clone.
if (!existsSync('node_modules/esbuild')) {
  if (isGlobal && !copies && process.cwd().includes('git-clone')) {
    console.error('Add --install-links to the command. Without it, npm links to a clone that it then deletes.');
    process.exit(1);
  }
  execSync('npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts', { stdio: 'inherit' });
}
await import('./build.mjs');
