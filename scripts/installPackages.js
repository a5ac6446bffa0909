// Installs the packages unless those in package-lock.json are all there. It runs before any is, so it imports none.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});

// npm keeps this record of what it last installed. Optional packages are for other platforms, and may be absent.
const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = ([path, { version, optional }]) =>
  path === '' || (installed[path] ? installed[path].version === version && existsSync(path) : optional);

if (!Object.entries(packagesIn('package-lock.json')).every(isCurrent)) {
  // No dependency needs its install script, and whoever called this builds what it needs.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
