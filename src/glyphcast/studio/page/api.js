// Calls to the studio's server.

const STOPPED = "The studio's server has stopped. Run `glyphcast studio` again to go on.";

/** What the server, or the page itself, has against a request. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string | null} control The option at fault, if there is one.
   */
  constructor(message, control = null) {
    super(message);
    this.control = control;
  }
}

/** The server does not answer at all. */
export class Stopped extends Refusal {}

/**
 * Returns the response, or throws a Refusal. With no body, the request is a GET.
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {AbortSignal} [signal]
 */
export async function send(path, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response;
  try {
    response = await fetch(`/api/${path}`, { method: body ? "POST" : "GET", body: sent, signal });
  } catch (error) {
    throw signal?.aborted ? error : new Stopped(STOPPED);
  }
  if (!response.ok)
    throw new Refusal(`The server failed (${response.status}). Its terminal has the cause.`);
  if (response.headers.get("content-type") === "application/json") {
    const { error } = await response.clone().json();
    if (error) throw new Refusal(error.message, error.control);
  }
  return response;
}

/**
 * Returns the JSON with which the server answers.
 * @param {string} path
 * @param {Blob | object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(path, body, signal) {
  return (await send(path, body, signal)).json();
}
