// Standard input, output and error, read and written without the event loop.
import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';

const RETRY_MS = 5;

/**
 * A pipe or terminal that another program left non-blocking fails where it should wait.
 * @param {() => number} transfer
 */
export function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** By the same variables as the native command. @param {boolean} isTerminal */
function hasColour(isTerminal) {
  const { NO_COLOR, CLICOLOR_FORCE, CLICOLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return Boolean(CLICOLOR_FORCE) || (isTerminal && CLICOLOR !== '0' && TERM !== 'dumb');
}

/** @param {number} descriptor */
export function outputStream(descriptor) {
  const isTerminal = isatty(descriptor);
  return {
    isTerminal,
    hasColour: hasColour(isTerminal),
    /** Returns how many were written. @param {Uint8Array} bytes */
    write: (bytes) => blocking(() => writeSync(descriptor, bytes)),
  };
}
