// Telling the player that something failed.

import { button, part } from "./dom.js";
import { Refusal } from "./refusal.js";

/** @type {(() => void)[]} */
const retries = [];

export function dismiss() {
  part("trouble").hidden = true;
  retries.length = 0;
}

button("dismiss").onclick = dismiss;
button("retry").onclick = () => {
  const due = [...retries];
  dismiss();
  for (const retry of due) retry();
};

/**
 * Does some work and reports its failure, with an offer to try again where that may help.
 * @param {() => Promise<unknown>} work
 * @param {AbortSignal} [signal] Work that was called off has not failed.
 */
export async function attempt(work, signal) {
  try {
    await work();
  } catch (error) {
    if (signal?.aborted) return;
    if (!(error instanceof Refusal)) retries.push(() => attempt(work, signal));
    part("trouble-text").textContent = sentence(error);
    button("retry").hidden = retries.length === 0;
    part("trouble").hidden = false;
  }
}

/** @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return error instanceof Refusal ? `Sorry, ${text}` : text;
}
