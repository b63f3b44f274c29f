// What outlives a reload: each tab's own game, and the choices that all tabs share.

/**
 * @import { Review, Scoresheet, Side, Times } from "./api.js"
 *
 * @typedef {object} Terms How a game is played.
 * @property {Side[]} humans
 * @property {string} level
 * @property {Times | null} clock
 * @property {boolean} touchAndMove
 * @property {number} drawnPlies Those of an opening drawn by lot, which are not taken back.
 *
 * @typedef {object} Progress
 * @property {Scoresheet} sheet
 * @property {number} cursor The plies played in the position shown.
 * @property {boolean} isFlipped
 * @property {boolean} isWatching
 * @property {"resignation" | "time" | null} ending Why there is a result that the rules do not give.
 * @property {string | null} touched The square of the piece that must be moved.
 * @property {number} turnBegan
 * @property {Review | null} review
 *
 * @typedef {Terms & Progress} Sitting
 * @typedef {{ theme?: string, showsAnalysis?: boolean, choices?: Record<string, string> }} Preferences
 */

const SITTING = "crownhead.v1.sitting";
const PREFERENCES = "crownhead.v1.preferences";

/**
 * A browser may forbid storage or have it full, and the game then goes on without.
 * @template Value
 * @param {() => Value} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @returns {Sitting | null} */
export const keptSitting = () => ifAllowed(() => JSON.parse(sessionStorage.getItem(SITTING) ?? "null"));

/** @param {Sitting} sitting */
export const keepSitting = (sitting) => ifAllowed(() => sessionStorage.setItem(SITTING, JSON.stringify(sitting)));

const keptPreferences = () => ifAllowed(() => JSON.parse(localStorage.getItem(PREFERENCES) ?? "{}"));

/** @type {Preferences} */
export const preferences = { ...keptPreferences() };

/** @param {Preferences} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  // Another tab may have made choices since this one opened.
  ifAllowed(() => localStorage.setItem(PREFERENCES, JSON.stringify({ ...keptPreferences(), ...changes })));
}
