// The report of an event. Its costly members are made when they are first read.

/** @import { Form } from '../../pkg/core/core.js' */
/** @import { Report } from '../types/index.js' */

/**
 * Replaces itself by its value, so that the member is then as plain as any other.
 * @param {object} object @param {string} name @param {() => unknown} make
 */
function defineLazily(object, name, make) {
  const traits = { enumerable: true, configurable: true };
  /** @param {unknown} value */
  function settle(value) {
    // A host may have frozen the object.
    Reflect.defineProperty(object, name, { ...traits, writable: true, value });
    return value;
  }
  Object.defineProperty(object, name, { ...traits, get: () => settle(make()), set: settle });
}

/** It stays the report of this moment, however late it is read. @param {Form} editor */
export function lazyReport(editor) {
  const snapshot = editor.snapshot();
  const draft = editor.draftJson();
  const report = { valid: snapshot.valid(), findings: editor.findings() };
  for (const name of /** @type {const} */ (['submit', 'resolved', 'effects', 'preview', 'cost', 'impact'])) {
    defineLazily(report, name, () => snapshot[name](draft));
  }
  return /** @type {Report} */ (report);
}
