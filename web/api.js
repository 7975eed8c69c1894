/** The server understood the request and said no. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, hint: string}} error */
  constructor(error) {
    super(error.hint ? `${error.message}: ${error.hint}` : error.message);
    this.code = error.code;
  }
}

/** No answer came, or one came from a tunnel that could not reach the server. */
export class LostConnection extends Error {
  constructor() {
    super("The connection to Playproof is lost. Check that it is still running, and try again.");
  }
}

/**
 * @param {string} route
 * @param {Record<string, string | number>} query
 * @param {object} [body] makes it a POST
 * @param {AbortSignal} [signal] gives it up, as a lost connection
 * @returns {Promise<any>}
 */
export async function ask(route, query = {}, body = undefined, signal = undefined) {
  const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
  const post = body &&
    { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${route}?${new URLSearchParams(pairs)}`, { ...post, signal });
    answer = await response.json();
  } catch {
    throw new LostConnection();
  }
  if (response.ok) return answer;
  throw answer?.error?.code ? new Refusal(answer.error) : new LostConnection();
}
