// The report of an event. Its costly members are made when they are first read.

/** @import { Rechecker } from '../../pkg/core/core.js' */
/** @import { Session } from './session.js' */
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

/**
 * It stays the report of this moment, however late it is read: once the editor has moved on, the draft is judged again.
 * @param {WeakRef<Session>} session A report that a host keeps must not keep the form alive.
 */
export function lazyReport(session) {
  const editor = session.deref()?.editor;
  if (!editor) return undefined;
  const report = { valid: editor.isValid(), findings: editor.findings() };
  return withCostlyMembers(report, session, editor.rechecker(), editor.draftJson());
}

/** @param {object} report @param {WeakRef<Session>} session @param {Rechecker} rechecker @param {string} draft */
function withCostlyMembers(report, session, rechecker, draft) {
  /** @type {Report | undefined} */
  let rechecked;
  /** @param {keyof Report} name */
  function read(name) {
    const present = session.deref()?.editor;
    if (!rechecked && present?.rechecker() === rechecker && present.draftJson() === draft) return present.member(name);
    rechecked ??= rechecker.report(draft);
    return rechecked?.[name];
  }
  for (const name of /** @type {const} */ (['submit', 'resolved', 'effects', 'preview', 'cost', 'impact'])) {
    defineLazily(report, name, () => read(name));
  }
  return /** @type {Report} */ (report);
}
