// Finds Chromium and its driver, and installs them where they are missing.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fail, findProgram, installPackages, ownTools, step } from './tools.js';

/** The commands that install both, by package manager. */
const SYSTEM_PACKAGES = {
  'apt-get': [
    ['update'],
    ['install', '-y', '--no-install-recommends', 'chromium', 'chromium-driver', 'fonts-liberation'],
  ],
  dnf: [['install', '-y', 'chromium', 'chromedriver']],
  pacman: [['-S', '--noconfirm', '--needed', 'chromium']],
  apk: [['add', 'chromium', 'chromium-chromedriver']],
};

const DOWNLOADED = { chrome: join(ownTools, 'bin/chromium'), chromedriver: join(ownTools, 'bin/chromedriver') };

export function findChromium() {
  return process.env.CHROME_BIN ?? findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');
}

/** A download can lack the system libraries that it needs. @param {string | undefined} program */
const starts = (program) => program !== undefined && spawnSync(program, ['--version']).status === 0;

const isInstalled = () => starts(findChromium()) && starts(findProgram('chromedriver'));

/** `CHROME_DOWNLOAD_URL` names a mirror of Chrome for Testing, and `CHROME_VERSION` a version on it. */
async function download() {
  installPackages();
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers');
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('there is no build for this system');
  const buildId = await resolveBuildId(Browser.CHROME, platform, process.env.CHROME_VERSION ?? 'stable');
  const options = { buildId, cacheDir: join(ownTools, 'browsers'), baseUrl: process.env.CHROME_DOWNLOAD_URL };
  mkdirSync(join(ownTools, 'bin'), { recursive: true });
  for (const browser of /** @type {const} */ ([Browser.CHROME, Browser.CHROMEDRIVER])) {
    const { executablePath } = await install({ ...options, browser });
    if (!starts(executablePath)) throw new Error(`${executablePath} does not start on this system`);
    rmSync(DOWNLOADED[browser], { force: true });
    symlinkSync(executablePath, DOWNLOADED[browser]);
  }
}

function installFromSystem() {
  const [manager, commands] = Object.entries(SYSTEM_PACKAGES).find(([name]) => findProgram(name)) ?? [];
  const isRoot = process.getuid?.() === 0;
  if (!manager || !commands || !(isRoot || spawnSync('sudo', ['-n', 'true']).status === 0)) return;
  step(`Installing Chromium and chromedriver for the whole system, with ${manager}`);
  for (const args of commands) {
    const [program, ...rest] = isRoot ? [manager, ...args] : ['sudo', '-n', manager, ...args];
    spawnSync(program, rest, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
}

/** Returns the browser's path. */
export async function installBrowser() {
  if (!isInstalled()) {
    step('Downloading Chrome for Testing and chromedriver into .tools');
    await download().catch((error) => {
      console.error(`The download failed: ${error.message}`);
      Object.values(DOWNLOADED)
        .filter(existsSync)
        .forEach((link) => rmSync(link));
    });
  }
  if (!isInstalled()) installFromSystem();
  const advice =
    'Install both (Debian: sudo apt-get install chromium chromium-driver). CHROME_BIN can name the browser.';
  return (isInstalled() && findChromium()) || fail(`Chromium or chromedriver is missing. ${advice}`);
}
