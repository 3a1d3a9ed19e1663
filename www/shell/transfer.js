// Text into and out of a form: dropped files, the clipboard, downloads.
import { limits } from '../../pkg/core/core.js';
import { decode } from '../../pkg/engine/engine.js';
import { create } from './dom.js';
import { core, engine } from './modules.js';

/** @param {string} text @param {string} name */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Decodes it as the command does. @param {Blob} file */
export async function readFile(file) {
  await Promise.all([core.load(), engine.load()]);
  if (file.size > limits().text) throw new Error('the file is larger than 100 MB');
  return decode(new Uint8Array(await file.arrayBuffer()));
}

/**
 * Hands over a dropped file, and text that is pasted outside the boxes.
 * @param {HTMLElement} host @param {(text: string | Promise<string>, file?: string) => void} take
 */
export function acceptDocuments(host, take) {
  host.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  host.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(readFile(file), file.name);
  });
  host.addEventListener('paste', (event) => {
    const [target] = event.composedPath();
    const text = event.clipboardData?.getData('text/plain');
    if (text && !(target instanceof Element && target.matches('input[type=text], textarea'))) take(text);
  });
}
