// The native command and the npm package's give the same whole output.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, win32 } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { root } from '../../scripts/tools.js';
import { fromPortable, toPortable } from '../../www/command/paths.js';
import { replace } from '../../www/command/system.js';
import { replay, sessionNames, transcriptOf } from './support/sessions.js';

execFileSync('cargo', ['build', '--quiet', '--features', 'cli'], { cwd: root });
const commands = {
  native: [join(root, 'target/debug/cluster-forms')],
  npm: [process.execPath, join(root, 'pkg/command.js')],
};

for (const name of sessionNames) {
  if (process.env.UPDATE_SESSIONS) writeFileSync(transcriptOf(name), replay(name, commands.native));
  for (const [build, command] of Object.entries(commands)) {
    test(`${name}, ${build}`, () => assert.equal(replay(name, command), readFileSync(transcriptOf(name), 'utf8')));
  }
}

test('both colour their output alike', () => {
  for (const [variables, hasColour] of [
    [{ CLICOLOR_FORCE: '1', NO_COLOR: '' }, true],
    [{ CLICOLOR_FORCE: '1', NO_COLOR: '1' }, false],
  ]) {
    const [native, npm] = Object.values(commands).map((command) => replay('files', command, variables));
    assert.equal(npm, native);
    assert.equal(native.includes('\x1b['), hasColour);
  }
});

const refused = readFileSync(join(root, 'tests/sessions/files/files/pools.yaml'), 'utf8');

for (const [build, [program, ...start]] of Object.entries(commands)) {
  test(`${build}: a slow writer and a reader that leaves early do not change the status`, async () => {
    const child = spawn(program, [...start, 'check', '-']);
    child.stdout.destroy();
    await setTimeout(300);
    child.stdin.end(`${refused}---\n`.repeat(200));
    assert.deepEqual(await once(child, 'exit'), [1, null]);
  });

  test(`${build}: without Git, --base says so`, () => {
    const { status, stderr } = spawnSync(program, [...start, 'check', 'tests/files', '--base', 'main'], {
      cwd: root,
      env: { PATH: join(root, 'docs') },
      encoding: 'utf8',
    });
    assert.deepEqual([status, stderr], [2, 'error: --base: cannot run git: No such file or directory\n']);
  });
}

test('npm: a file that was saved since it was read is not replaced', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-forms-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'pools.yaml');
  writeFileSync(path, 'saved');
  assert.throws(() => replace(toPortable(path), Buffer.from('read'), Buffer.from('fixed')), /saved by someone else/);
  assert.equal(readFileSync(path, 'utf8'), 'saved');
  assert.deepEqual(readdirSync(folder), ['pools.yaml']);
});

test('a Windows path crosses into wasm and back', () => {
  for (const [typed, portable] of [
    ['C:\\work\\main.tf', '/C:/work/main.tf'],
    ['C:\\', '/C:/'],
    ['\\\\host\\share\\a.yaml', '/UNC:/host/share/a.yaml'],
    ['..\\envs\\prod', '../envs/prod'],
    ['-', '-'],
  ]) {
    assert.deepEqual([toPortable(typed, win32), fromPortable(portable, win32)], [portable, typed]);
  }
  assert.equal(fromPortable('/C:', win32), 'C:\\');
});
