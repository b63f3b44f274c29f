// Asking the user before something is given up.

import { button, find, say } from "./dom.js";

const dialog = find("asking", HTMLDialogElement);

/**
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function confirm(question, yes, no) {
  say("question", question);
  button("yes").textContent = yes;
  button("no").textContent = no;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
