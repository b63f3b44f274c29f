// What outlives a reload: each tab's own game, and the choices that all tabs share.

/**
 * @import { Entry, GameFile, NewState, Play, Tree } from "./api.js"
 *
 * @typedef {"moves" | "study" | null} Unsaved What has been done since the last save. Study is asked about.
 *
 * @typedef {object} Sitting How the page's user sits at the table.
 * @property {boolean} isFlipped
 * @property {string} level
 * @property {number | null} place That of the game in the collection, if it is one of those.
 * @property {Unsaved} unsaved
 *
 * @typedef {Omit<GameFile, "games"> & { name: string, games: (Entry & { tree?: Tree, play?: Play | null })[], unsaved: Unsaved }} Collection
 * An entry that has been changed has a tree.
 *
 * @typedef {{ theme?: string, showsAnalysis?: boolean, lines?: number, choices?: Record<string, string> }} Preferences
 */

// A browser may give all the files of a disk one storage.
const TABLE = `crownhead.v2.table ${location.pathname}`;
const COLLECTION = `crownhead.v2.collection ${location.pathname}`;
const FIRST_VERSION = "crownhead.v1.sitting";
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

/** @param {string} key */
const kept = (key) => ifAllowed(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));

/**
 * What does not fit must not leave something older in its place.
 * @param {string} key
 * @param {unknown} value
 */
const keep = (key, value) =>
  ifAllowed(() => {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(value));
  });

/** @returns {{ state: NewState, sitting: Sitting, collection: Collection | null } | null} */
export function keptTable() {
  const table = kept(TABLE) ?? ofFirstVersion(kept(FIRST_VERSION));
  if (!table) return null;
  const collection = kept(COLLECTION);
  return { state: table.state, sitting: { ...table.sitting, ...(!collection && { place: null }) }, collection };
}

/** @param {any} old */
function ofFirstVersion(old) {
  if (!old) return null;
  const { sheet, humans, level, isFlipped } = old;
  return { state: { sheet, play: { humans, level } }, sitting: { isFlipped, level, unsaved: "moves" } };
}

/** @type {(state: NewState, sitting: Sitting) => void} */
export const keepTable = (state, sitting) => void keep(TABLE, { state, sitting });

/** @param {Collection | null} collection */
export const keepCollection = (collection) => keep(COLLECTION, collection);

const keptPreferences = () => ifAllowed(() => JSON.parse(localStorage.getItem(PREFERENCES) ?? "{}"));

/** @type {Preferences} */
export const preferences = { ...keptPreferences() };

/** @param {Preferences} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  // Another tab may have made choices since this one opened.
  ifAllowed(() => localStorage.setItem(PREFERENCES, JSON.stringify({ ...keptPreferences(), ...changes })));
}
