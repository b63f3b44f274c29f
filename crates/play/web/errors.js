// Telling the player that something failed.

import { button, part } from "./dom.js";
import { Refusal } from "./refusal.js";

/** Milliseconds between silent retries, once the message about a failure has been closed. */
const RETRY_DELAY = 2000;

/** @type {{ retry: () => void, onClose?: () => void }[]} The work that has failed since the message appeared. */
const failures = [];

export const hasFailures = () => failures.length > 0;

/** Hides the message, and gives the work that it was about. */
function hide() {
  part("trouble").hidden = true;
  return failures.splice(0);
}

export const dismiss = () => hide().forEach(({ onClose }) => onClose?.());

button("dismiss").onclick = dismiss;
button("retry").onclick = () => hide().forEach(({ retry }) => retry());

/** @param {unknown} error */
export function report(error) {
  part("trouble-text").textContent = errorText(error);
  button("retry").hidden = !hasFailures();
  part("trouble").hidden = false;
}

/**
 * Does some work and reports its failure, with an offer to try again where that may help.
 * @param {() => Promise<unknown>} work
 * @param {AbortSignal} [signal] Work that was called off has not failed.
 * @param {() => void} [onClose] It is called if the player closes the message instead of trying again.
 */
export async function attempt(work, signal, onClose) {
  try {
    await work();
  } catch (error) {
    if (signal?.aborted) return;
    if (!(error instanceof Refusal)) failures.push({ retry: () => attempt(work, signal, onClose), onClose });
    report(error);
  }
}

/**
 * Does work that the page cannot go on without. If the player closes the message about its failure, it is retried
 * silently.
 * @param {() => Promise<unknown>} work
 * @param {AbortSignal} [signal]
 */
export function attemptUntilDone(work, signal) {
  const silently = () => {
    if (!signal?.aborted)
      work().catch((error) => (error instanceof Refusal ? report(error) : setTimeout(silently, RETRY_DELAY)));
  };
  return attempt(work, signal, silently);
}

/** @param {unknown} error */
export function errorText(error) {
  const text = error instanceof Error ? error.message : String(error);
  return error instanceof Refusal ? `Sorry, ${text}` : text;
}
