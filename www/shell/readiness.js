/** An element's `ready` promise, which starts over when a property is set. */
export class Readiness {
  /** @type {{ resolve: () => void, reject: (error: unknown) => void } | undefined} */
  #pending;
  promise = this.#next();

  /** @returns {Promise<void>} */
  #next() {
    const promise = new Promise((resolve, reject) => (this.#pending = { resolve: () => resolve(undefined), reject }));
    // The element shows the error itself, so a host need not listen.
    promise.catch(() => {});
    return promise;
  }

  renew() {
    if (!this.#pending) this.promise = this.#next();
  }

  /** @param {unknown} [error] */
  settle(error) {
    this.renew();
    if (error) this.#pending?.reject(error);
    else this.#pending?.resolve();
    this.#pending = undefined;
  }
}
