// Makes sure that the tests have a Chromium, which also gives Dawn its software adapter.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from '../cli/chromium.ts';

const OS_RELEASE = '/etc/os-release';

function run(command: string): void {
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

const chromium = findChromium();
if (process.env.CHROMIUM && !chromium) {
  console.error(`CHROMIUM is set to "${process.env.CHROMIUM}", but there is no such program.`);
  process.exit(1);
}

// Not its derivatives: Ubuntu's chromium package only installs a snap.
const isDebian = existsSync(OS_RELEASE) && /^ID=debian$/m.test(readFileSync(OS_RELEASE, 'utf8'));
if (isDebian && process.getuid?.() === 0) {
  const hasVulkanLoader = execSync('/sbin/ldconfig -p', { encoding: 'utf8' }).includes('libvulkan.so.1');
  const missing = [...(chromium ? [] : ['chromium']), ...(hasVulkanLoader ? [] : ['libvulkan1'])];
  if (missing.length > 0) run(`apt-get update && apt-get install -y --no-install-recommends ${missing.join(' ')}`);
} else if (!chromium) run('npx playwright install chromium');
