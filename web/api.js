/** The server understood the request and said no. */
export class Refusal extends Error {
  /** @param {{code: string, message: string, hint: string}} error */
  constructor(error) {
    super(error.hint ? `${error.message}: ${error.hint}` : error.message);
    this.code = error.code;
  }
}

/**
 * @param {string} route
 * @param {Record<string, string | number>} query
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function ask(route, query = {}, body = undefined) {
  const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
  const response = await fetch(`api/${route}?${new URLSearchParams(pairs)}`, body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}
