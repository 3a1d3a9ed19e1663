// Text into and out of a form: dropped files, the clipboard, downloads.
import { limits } from '../../pkg/core/core.js';
import { create } from './dom.js';

/** @param {string} text @param {string} name */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Unlike `Blob.text`, a `FileReader` honours a UTF-16 byte order mark. @param {Blob} file @returns {Promise<string>} */
export function readFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file.slice(0, limits().text + 1));
  });
}

/**
 * Hands over a dropped file, and text that is pasted outside the boxes.
 * @param {HTMLElement} host @param {(text: string | Promise<string>) => void} take
 */
export function acceptDocuments(host, take) {
  host.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  host.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(readFile(file));
  });
  host.addEventListener('paste', (event) => {
    const [target] = event.composedPath();
    const text = event.clipboardData?.getData('text/plain');
    if (text && !(target instanceof Element && target.matches('input[type=text], textarea'))) take(text);
  });
}
