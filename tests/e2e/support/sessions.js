// Replays the sessions in tests/sessions, whose README gives their format.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../../scripts/tools.js';

const sessions = join(root, 'tests/sessions');
const PROMPT = '$ cluster-forms ';

export const sessionNames = readdirSync(sessions).filter((name) => name !== 'README.md');
export const transcriptOf = (name) => join(sessions, name, 'session.txt');

function prepare(name, folder) {
  const base = join(sessions, name, 'base');
  if (existsSync(base)) {
    const git = (line) => execFileSync('git', line.split(' '), { cwd: folder });
    cpSync(base, folder, { recursive: true });
    ['init -q -b main', 'add -A', '-c user.name=Test -c user.email=test@example.com commit -qm base'].forEach(git);
    readdirSync(base).forEach((entry) => rmSync(join(folder, entry), { recursive: true }));
  }
  cpSync(join(sessions, name, 'files'), folder, { recursive: true });
}

/** Runs a session's command lines in a copy of its files, and returns the transcript. */
export function replay(name, [program, ...start], variables) {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-forms-'));
  const env = { ...process.env, CLICOLOR_FORCE: undefined, ...variables };
  const run = (line) => {
    const args = [...start, ...line.slice(PROMPT.length).split(' ')];
    const { stdout, stderr, status, error } = spawnSync(program, args, { cwd: folder, env, encoding: 'utf8' });
    if (error) throw error;
    return `${line}\n${stdout}${stderr.replace(/^(?=.)/gm, '2> ')}[status ${status}]\n`;
  };
  try {
    prepare(name, folder);
    const lines = readFileSync(transcriptOf(name), 'utf8').split('\n');
    return lines
      .filter((line) => line.startsWith(PROMPT))
      .map(run)
      .join('\n');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
