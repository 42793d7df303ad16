// Requests to the program. The page's own address holds the token, so relative ones carry it.

/** The program did not answer at all. */
export class Unreachable extends Error {}

/**
 * Rejects with the program's own words when it refuses.
 * @param {string} route
 * @param {object} [body] Is sent as JSON, unless it is a Blob.
 * @returns {Promise<any>}
 */
export async function request(route, body = {}) {
  const bytes = body instanceof Blob ? body : JSON.stringify(body);
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: bytes };
  const post = () => fetch(`api/${route}`, options).catch(() => undefined);
  let response = await post();
  // The server closes an idle connection with an error that lacks the program's headers. It has not read the request.
  if (response && !response.ok && !response.headers.has("Content-Security-Policy")) response = await post();
  if (!response || response.status === 403) throw new Unreachable("The editor program has stopped.");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
