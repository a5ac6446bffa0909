// Makes sure that the tests have a Chromium, which also gives Dawn its software adapter.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from '../node/chromium.ts';

const OS_RELEASE = '/etc/os-release';
const LDCONFIG = '/sbin/ldconfig';

function run(command: string): void {
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

const chromium = findChromium();
if (process.env.CHROMIUM && !chromium) {
  console.error(`CHROMIUM is set to "${process.env.CHROMIUM}", but there is no such program.`);
  process.exit(1);
}

const system = existsSync(OS_RELEASE) ? readFileSync(OS_RELEASE, 'utf8') : '';
const canUseApt = /^ID(_LIKE)?=.*debian/m.test(system) && process.getuid?.() === 0;
// Not on Debian's derivatives: Ubuntu's chromium package only installs a snap.
const aptHasChromium = canUseApt && /^ID=debian$/m.test(system);
const lacksVulkan = existsSync(LDCONFIG) && !execSync(`${LDCONFIG} -p`).includes('libvulkan.so.1');

const packages = [...(!chromium && aptHasChromium ? ['chromium'] : []), ...(lacksVulkan ? ['libvulkan1'] : [])];
if (canUseApt && packages.length > 0) {
  run(`apt-get update && apt-get install -y --no-install-recommends ${packages.join(' ')}`);
} else if (lacksVulkan) console.warn('The GPU tests need the Vulkan loader. Install libvulkan1 or vulkan-loader.');
if (!chromium && !aptHasChromium) run(`npx playwright install ${canUseApt ? '--with-deps ' : ''}chromium`);
