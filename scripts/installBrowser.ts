// Makes sure that the tests have a Chromium, which also gives Dawn and Firefox their software adapter, and a Firefox.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from '../node/chromium.ts';
import { findFirefox, NO_FIREFOX } from '../node/firefox.ts';

const OS_RELEASE = '/etc/os-release';
const LDCONFIG = '/sbin/ldconfig';
/** Firefox brings no software WebGL of its own, and the gizmos need one. */
const MESA_PACKAGES = ['libegl1', 'libgl1', 'libgles2', 'libgl1-mesa-dri'];

function run(command: string): void {
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

const chromium = findChromium();
const firefox = findFirefox();
for (const [setting, program] of Object.entries({ CHROMIUM: chromium, FIREFOX: firefox })) {
  if (program || !process.env[setting]) continue;
  console.error(`${setting} is set to "${process.env[setting]}", but there is no such program.`);
  process.exit(1);
}

const system = existsSync(OS_RELEASE) ? readFileSync(OS_RELEASE, 'utf8') : '';
const canUseApt = /^ID(_LIKE)?=.*debian/m.test(system) && process.getuid?.() === 0;
// Not on Debian's derivatives: Ubuntu's browser packages only install snaps.
const aptHasBrowsers = canUseApt && /^ID=debian$/m.test(system);
const libraries = existsSync(LDCONFIG) ? execSync(`${LDCONFIG} -p`) : undefined;
const lacks = (library: string): boolean => !!libraries && !libraries.includes(library);
const lacksVulkan = lacks('libvulkan.so.1');
const lacksMesa = (!!firefox || aptHasBrowsers) && ['libEGL_mesa.so.0', 'libGL.so.1', 'libGLESv2.so.2'].some(lacks);

const packages = [
  ...(!chromium && aptHasBrowsers ? ['chromium'] : []),
  ...(!firefox && aptHasBrowsers ? ['firefox-esr'] : []),
  ...(lacksVulkan ? ['libvulkan1'] : []),
  ...(lacksMesa ? MESA_PACKAGES : []),
];
if (!canUseApt) {
  if (lacksVulkan) console.warn('The GPU tests need the Vulkan loader. Install libvulkan1 or vulkan-loader.');
  if (lacksMesa) console.warn(`The Firefox tests need Mesa’s OpenGL. On Debian, install ${MESA_PACKAGES.join(' ')}.`);
} else if (packages.length > 0) {
  run(`apt-get update && apt-get install -y --no-install-recommends ${packages.join(' ')}`);
}
if (!chromium && !aptHasBrowsers) run(`npx playwright install ${canUseApt ? '--with-deps ' : ''}chromium`);
if (!firefox && !aptHasBrowsers) console.warn(NO_FIREFOX);
