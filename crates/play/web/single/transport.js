// Carries the page's requests to the engine inside the file, which runs in workers.
//
// A page that is opened from a file cannot share memory with a worker, so a search is stopped by ending its worker.

import { part } from "../dom.js";
import { Refusal } from "../refusal.js";

/** @import { Options } from "../transport.js" */

/** @type {{ worker: string, engine: string, settings: string, models: string[] }} */
const contents = JSON.parse(part("contents").textContent ?? "");
const script = URL.createObjectURL(new Blob([contents.worker], { type: "text/javascript" }));

/** @param {string} text */
function unpack(text) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

const prepared = Promise.all([contents.engine, ...contents.models].map(unpack)).then(async ([engine, ...models]) => ({
  module: await WebAssembly.compile(engine),
  parts: [contents.settings, ...models],
}));

/** @type {Worker[]} */
const idle = [];

/**
 * @param {Worker} worker
 * @param {object} message
 * @param {Options} options
 * @returns {Promise<{ kind: string, text: string }>}
 */
function exchange(worker, message, { signal, onProgress }) {
  return new Promise((resolve, reject) => {
    const end = (/** @type {unknown} */ cause) => {
      signal?.removeEventListener("abort", stop);
      worker.onmessage = null;
      worker.terminate();
      reject(cause);
    };
    const stop = () => end(signal?.reason);
    if (signal?.aborted) return stop();
    signal?.addEventListener("abort", stop);
    worker.onerror = (event) => end(new Error(`Sorry, the engine has failed: ${event.message}`));
    worker.onmessage = ({ data }) => {
      if (data.kind === "progress") return onProgress?.(JSON.parse(data.text));
      signal?.removeEventListener("abort", stop);
      resolve(data);
    };
    worker.postMessage(message);
  });
}

async function startWorker() {
  const start = await prepared.catch((cause) => {
    throw new Error("This browser cannot run the engine, which needs WebAssembly with SIMD.", { cause });
  });
  const worker = new Worker(script);
  const { kind, text } = await exchange(worker, { call: "start", ...start }, {});
  if (kind === "refusal") throw new Error(`Sorry, ${text}`);
  return worker;
}

/** @type {(typeof import("../transport.js"))["ask"]} */
export async function ask(route, body, options = {}) {
  const bytes = body instanceof Blob ? await body.arrayBuffer() : JSON.stringify(body ?? {});
  options.signal?.throwIfAborted();
  // A search that is stopped loses its worker, so searches leave the last idle one to the quick requests.
  const spared = options.signal ? 1 : 0;
  const worker = (idle.length > spared && idle.pop()) || (await startWorker());
  const { kind, text } = await exchange(worker, { call: "ask", parts: [decodeURIComponent(route), bytes] }, options);
  idle.push(worker);
  if (kind === "refusal") throw new Refusal(text);
  return JSON.parse(text);
}
