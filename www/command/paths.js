// Rust in wasm knows only paths with slashes, so `C:\work` is `/C:/work` there, and `\\host\share` is `/UNC:/host/share`.
import nodePath from 'node:path';

/** @param {string} path @param {nodePath.PlatformPath} [platform] */
export function toPortable(path, platform = nodePath) {
  if (platform.sep === '/') return path;
  if (platform.parse(path).root === '') return path.replaceAll('\\', '/');
  return `/${platform.resolve(path).replaceAll('\\', '/').replace(/^\/\//, 'UNC:/')}`;
}

/** @param {string} path @param {nodePath.PlatformPath} [platform] */
export function fromPortable(path, platform = nodePath) {
  if (platform.sep === '/') return path;
  return platform.normalize(path.replace(/^\/UNC:\//, '//').replace(/^\/([a-z]:)\/?/i, '$1/'));
}
