// The open PDN file, or collection: its card beside the board, and the list of its games.

import * as api from "./api.js";
import { button, element, find, part, say } from "./dom.js";
import { attempt, errorText } from "./errors.js";
import { addToCollection, closeCollection, reread, saveCollection, openGame } from "./files.js";
import { resultText } from "./status.js";

/** @import { Catalog, Entry } from "./api.js" */
/** @import { Table } from "./table.js" */

/** The most rows that are drawn. A search finds the others. */
const MAX_ROWS = 1000;

const dialog = find("choosing", HTMLDialogElement);
const search = find("search", HTMLInputElement);
const rules = find("file-game", HTMLSelectElement);
const encoding = find("encoding", HTMLSelectElement);

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * The index of the nearest game that can be opened, before or after the one on the table.
 * @param {Table} table
 * @param {number} step
 */
function neighbour({ collection, sitting }, step) {
  const isBeyond = (/** @type {Entry} */ { error }, /** @type {number} */ place) =>
    !error && Math.sign(place - (sitting.place ?? -1)) === step;
  const games = collection?.games ?? [];
  return step > 0 ? games.findIndex(isBeyond) : games.findLastIndex(isBeyond);
}

/** @param {Table} table */
export function connectCollection(table) {
  // The page's usual message would lie behind the dialog.
  const thenList = (/** @type {() => Promise<unknown>} */ work) => async () => {
    const failure = await work().then(() => null, errorText);
    if (table.collection) listGames(table);
    else dialog.close();
    if (failure) say("left-out", failure);
  };
  rules.append(...table.catalog.games.map(({ name, title }) => new Option(title, name)));
  rules.onchange = thenList(() => reread(table, { game: rules.value }));
  encoding.onchange = thenList(() => reread(table, { encoding: encoding.value }));
  search.oninput = () => listGames(table);
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    part("file-games").querySelector("button")?.click();
  };
  button("add-game").onclick = thenList(() => addToCollection(table));
  button("save-all").onclick = thenList(() => saveCollection(table));
  button("close-file").onclick = thenList(() => closeCollection(table));
  button("games").onclick = () => showGames(table);
  button("previous-game").onclick = () => attempt(() => openGame(table, neighbour(table, -1)));
  button("next-game").onclick = () => attempt(() => openGame(table, neighbour(table, 1)));
}

/** @param {Table} table */
export function showNewCollection(table) {
  search.value = "";
  if (table.collection?.games.length !== 1) showGames(table);
}

/** @param {Table} table */
function showGames(table) {
  if (!table.collection) return;
  listGames(table);
  dialog.showModal();
  dialog.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
}

/** @param {Table} table */
function listGames(table) {
  const collection = table.updatedCollection;
  if (!collection) return;
  say("choosing-title", collection.name);
  rules.value = collection.game ?? "";
  part("file-rules").hidden = !collection.game;
  part("file-encoding").hidden = !collection.source;
  encoding.value = collection.encoding ?? "";
  button("add-game").hidden = table.sitting.place !== null;

  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const isFound = (/** @type {[number, Entry]} */ [place, entry]) => {
    if (words.length === 0) return true;
    const { heading, details } = describe(table.catalog, entry);
    const text = plain([heading, ...details, ...entry.tags.map(([, value]) => value)].join(" "));
    return words.every((word) => text.includes(word) || word === String(place + 1));
  };
  const found = [...collection.games.entries()].filter(isFound);
  // A search for a number lists the game with that number first, before games that have it in a date or a FEN.
  found.sort(([one], [other]) => Number(words.includes(String(other + 1))) - Number(words.includes(String(one + 1))));
  part("file-games").replaceChildren(...found.slice(0, MAX_ROWS).map(([place, entry]) => row(table, place, entry)));
  const more =
    found.length > MAX_ROWS ? `These are the first ${MAX_ROWS} of ${found.length}. Search for others.` : null;
  say("left-out", found.length === 0 ? "No game has all of those words." : more);
}

/**
 * A game's heading and details. The heading is its players, or its event if it names no players.
 * @param {Catalog} catalog
 * @param {Entry} entry
 */
function describe(catalog, entry) {
  const game = api.gameNamed(catalog, entry.game ?? "");
  const { result } = entry;
  const sides = [game.first, api.other(game.first)];
  const isProblem = entry.has_moves === false && api.tag(entry, "FEN");
  const task = !result ? "a position" : result === "draw" ? "to play and draw" : `${game.sides[result]} to win`;
  const outcome = isProblem ? task : result ? resultText(game, result) : "unfinished";
  const names = sides.map((side) => api.tag(entry, side) ?? (isProblem ? null : game.sides[side])).filter(Boolean);
  const players = sides.some((side) => api.tag(entry, side)) && names.join(" – ");
  const [heading, ...others] = [players, api.tag(entry, "Event")].filter(Boolean);
  const details = [...others, api.tag(entry, "Date"), game.title, outcome].filter(Boolean);
  return { heading: heading || (isProblem ? "A problem" : "A game"), details };
}

/**
 * @param {Table} table
 * @param {number} place
 * @param {Entry} entry
 */
function row(table, place, entry) {
  const number = element("span", "number", String(place + 1));
  if (entry.error) return element("li", "", element("p", "", number, element("span", "", entry.error)));
  const { heading, details } = describe(table.catalog, entry);
  const words = element("span", "", heading, element("small", "", details.join(" · ")));
  const choice = element("button", "", number, words);
  choice.ariaCurrent = String(place === table.sitting.place);
  choice.onclick = () => {
    dialog.close();
    if (place !== table.sitting.place) attempt(() => openGame(table, place));
  };
  return element("li", "", choice);
}

/** @param {Table} table */
export function drawCollection(table) {
  const { collection, sitting } = table;
  part("collection").hidden = !collection;
  if (!collection) return;
  const count = collection.games.length;
  const isUnsaved = collection.unsaved ?? (sitting.place === null ? null : sitting.unsaved);
  const where =
    sitting.place === null ? `${count} ${count === 1 ? "game" : "games"}` : `Game ${sitting.place + 1} of ${count}`;
  say("file-name", collection.name);
  say("file-place", isUnsaved ? `${where} · not saved` : where);
  button("previous-game").disabled = neighbour(table, -1) < 0;
  button("next-game").disabled = neighbour(table, 1) < 0;
}
