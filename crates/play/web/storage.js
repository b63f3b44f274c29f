// What the page keeps: the shape of a tab's work, and the choices that all tabs share.

/**
 * @import { Entry, GameFile, NewState, Play, Tree } from "./api.js"
 *
 * @typedef {"moves" | "study" | null} Unsaved What has been done since the last save. "study" means variations,
 *   comments or a review, which are discarded only after a question.
 *
 * @typedef {object} Sitting The tab's own state beside the game: how it is shown, and where it came from.
 * @property {boolean} isFlipped
 * @property {string} level
 * @property {number | null} place The game's index in the collection, if it belongs to one.
 * @property {Unsaved} unsaved
 * @property {boolean} [showsLines] Whether the player has asked for the best lines in the middle of a game.
 * @property {number} [helpedAt] The plies that had been played when the computer first moved for the player.
 *
 * @typedef {object} OpenFile
 * @property {string} id It stays the same while the file is open, through every change.
 * @property {string} name
 * @property {(Entry & { tree?: Tree, play?: Play | null })[]} games One that has been changed has a tree.
 * @property {Unsaved} unsaved
 * @property {ArrayBuffer} [source] The file's bytes, unless they are UTF-8, for reading in another encoding.
 * @property {string} [encoding] The encoding that the user has chosen.
 * @typedef {Omit<GameFile, "games"> & OpenFile} Collection
 *
 * @typedef {{ state: NewState, sitting: Sitting, collection: Collection | null }} Work
 *
 * @typedef {{ theme?: string, showsAnalysis?: boolean, lines?: number, choices?: Record<string, string> }} Preferences
 */

const PREFERENCES = "crownhead.v1.preferences";

/**
 * Uses the browser's storage, or gives null if that is forbidden or full. The game then goes on without it.
 * @template Value
 * @param {() => Value} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key */
export const ofThisTab = (key) => ifAllowed(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));

/** An id that no other tab will choose. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const keptPreferences = () => ifAllowed(() => JSON.parse(localStorage.getItem(PREFERENCES) ?? "{}"));

/** @type {Preferences} */
export const preferences = { ...keptPreferences() };

/** @param {Preferences} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  // Another tab may have made choices since this one opened.
  ifAllowed(() => localStorage.setItem(PREFERENCES, JSON.stringify({ ...keptPreferences(), ...changes })));
}
