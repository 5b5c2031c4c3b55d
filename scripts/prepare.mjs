// npm runs this before it packs Reins, and when it installs Reins from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For a global install, npm does not install the build's own dependencies in its clone.
if (!existsSync('node_modules/esbuild')) {
  const here = '--global=false --location=project --prefix .';
  execSync(`npm ci ${here} --include=dev --ignore-scripts`, { stdio: 'inherit' });
}
await import('./build.mjs');
