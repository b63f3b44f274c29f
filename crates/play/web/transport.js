// Carries the page's requests to the server. The single file has `single/transport.js` in its place.

import { Refusal } from "./refusal.js";

/** @typedef {{ signal?: AbortSignal, onProgress?: (soFar: any) => void }} Options */

/** @param {unknown} cause */
function throwUnreachable(cause) {
  throw new Error("Crownhead does not answer. Is crownhead-play web still running?", { cause });
}

/**
 * @param {string} route
 * @param {object} [body] A file goes as its bytes, anything else as JSON.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, body, { signal, onProgress } = {}) {
  const sent =
    body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const asked = fetch(`api/v1/${route}`, { signal, ...(body && { method: "POST", ...sent }) });
  const response = /** @type {Response} */ (await asked.catch(throwUnreachable));
  if (response.body && response.headers.get("Content-Type") === "application/x-ndjson") {
    return follow(response.body, onProgress).catch(throwUnreachable);
  }
  const answer = await response.json();
  // A failure of the server is not a refusal, so the request may be tried again.
  if (response.status >= 500) throw new Error(`Sorry, ${answer.error}`);
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/**
 * Reads a stream with one JSON answer on each line, and returns the last answer.
 * @param {ReadableStream} stream
 * @param {Options["onProgress"]} onProgress
 */
async function follow(stream, onProgress) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let latest;
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      latest = JSON.parse(line);
      onProgress?.(latest);
    }
  }
  return latest;
}
