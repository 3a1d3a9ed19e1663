// The cluster's API, through Busola.

const PAGE_SIZE = 250;

export class ApiError extends Error {
  /** @param {any} rejection What Busola's fetch function rejects with, for every answer that is not 2xx. */
  constructor(rejection) {
    super(String(rejection?.originalMessage ?? rejection?.message ?? rejection));
    /** @type {number | undefined} */
    this.code = rejection?.code;
    /** @type {{ field?: string, message?: string }[]} */
    this.causes = rejection?.errorDetails?.causes ?? [];
    if (this.code === 403) this.message = `You lack the rights for this. ${this.message}`;
  }
}

/** @param {string} path @param {RequestInit} [init] */
export async function call(path, init) {
  try {
    return await (await window.extensionProps.kymaFetchFn(path, init)).json();
  } catch (rejection) {
    throw new ApiError(rejection);
  }
}

/** `undefined` where the cluster has no such object or kind. @template T @param {Promise<T>} answer */
export const unlessMissing = (answer) =>
  answer.catch((error) => (error.code === 404 ? undefined : Promise.reject(error)));

/**
 * Every user may ask this, whereas a list is refused for missing rights before the kind is even looked up.
 * @param {string} group The API path of a group and version. @param {string} plural
 */
export async function isServed(group, plural) {
  const discovery = await unlessMissing(call(group));
  return discovery?.resources.some((/** @type {{ name: string }} */ { name }) => name === plural) ?? false;
}

/** Every object of a kind, read page by page. @param {string} path @returns {Promise<any[]>} */
export async function list(path) {
  const items = [];
  for (let next = ''; ;) {
    const page = await call(`${path}?limit=${PAGE_SIZE}${next && `&continue=${encodeURIComponent(next)}`}`);
    items.push(...page.items);
    next = page.metadata?.continue;
    if (!next) return items;
  }
}

/** Busola drops a `Headers` instance, so this is a plain object. @param {string} path @param {object} patch */
export const mergePatch = (path, patch) =>
  call(path, {
    method: 'PATCH',
    headers: { 'Content-Type': 'application/merge-patch+json' },
    body: JSON.stringify(patch),
  });
