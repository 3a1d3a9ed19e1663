// Hands `context.cluster` to the rule core apart from the rest of the context, which has far lower limits.
import { LiveObjects } from '../../pkg/core/core.js';
import { plain } from './plain.js';

/** @typedef {{ cluster?: { items?: unknown, unread?: unknown } }} Context */

/** Anything else stays in the context, where the core says what is wrong with it. @param {unknown} context */
export function objectsIn(context) {
  const items = /** @type {Context | undefined} */ (context)?.cluster?.items;
  return Array.isArray(items) ? items : undefined;
}

/** @param {unknown} context */
export const plainContext = (context) =>
  plain('context', objectsIn(context) ? { .../** @type {object} */ (context), cluster: undefined } : context);

/** The caller frees it. @param {unknown} context */
export function readLive(context) {
  const [live, objects] = [new LiveObjects(), objectsIn(context)];
  if (!objects) return live;
  try {
    for (const object of objects) live.add(JSON.stringify(object) ?? 'null');
    const unread = /** @type {Context} */ (context).cluster?.unread;
    live.finish(Array.isArray(unread) ? unread.map(String) : []);
    return live;
  } catch (error) {
    live.free();
    throw error;
  }
}

/** @template T @param {unknown} context @param {(live: LiveObjects) => T} use */
export function withLive(context, use) {
  const live = readLive(context);
  try {
    return use(live);
  } finally {
    live.free();
  }
}
