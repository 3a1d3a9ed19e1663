// The cockpit example's requests to the broker. Each failure says what it was.

const TIMEOUT_SECONDS = 30;

/** The broker read the request, and said no. Only then is it certain that nothing was saved. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function broker(method, path, body) {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const response = await fetch(`/broker/v2/${path}`, { method, body: body && JSON.stringify(body), signal }).catch(
    (cause) => {
      const failure = signal.aborted ? `did not answer within ${TIMEOUT_SECONDS} seconds` : 'could not be reached';
      throw new Error(`The broker ${failure}.`, { cause });
    },
  );
  // A gateway's error page is no JSON.
  const reply = await response.json().catch(() => undefined);
  if (response.ok && reply) return reply;
  const answer = `The broker answered ${response.status}${reply?.description ? `: ${reply.description}` : '.'}`;
  throw response.status >= 400 && response.status < 500 ? new Refusal(answer, response.status) : new Error(answer);
}

/** `undefined` where there is no such instance. @param {string} path @returns {Promise<object | undefined>} */
export async function storedParameters(path) {
  try {
    return (await broker('GET', path)).parameters.parameters;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  }
}
