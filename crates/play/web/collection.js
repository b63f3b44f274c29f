// The open collection: its card beside the board, and the list of its games.

import * as api from "./api.js";
import { button, element, find, part, say } from "./dom.js";
import { addToCollection, closeCollection, reread, saveCollection, sourceOf, takeUp } from "./files.js";
import { resultText } from "./status.js";
import { attempt } from "./trouble.js";

/** @import { Entry } from "./api.js" */
/** @import { Table } from "./table.js" */

/** The most rows that are drawn. A search finds the others. */
const MOST_ROWS = 1000;

const dialog = find("choosing", HTMLDialogElement);
const search = find("search", HTMLInputElement);
const rules = find("file-game", HTMLSelectElement);
const encoding = find("encoding", HTMLSelectElement);

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * The place of the nearest game that can be opened, before or after the one on the table.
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
  const thenList = (/** @type {() => Promise<unknown>} */ work) => () =>
    attempt(async () => {
      await work();
      if (table.collection) listGames(table);
      else dialog.close();
    });
  rules.append(...table.catalog.games.map(({ name, title }) => new Option(title, name)));
  rules.onchange = thenList(() => reread(table, { game: rules.value }));
  encoding.onchange = thenList(() => reread(table, { encoding: encoding.value }));
  search.oninput = () => listGames(table);
  button("add-game").onclick = thenList(() => addToCollection(table));
  button("save-all").onclick = thenList(() => saveCollection(table));
  button("close-file").onclick = thenList(() => closeCollection(table));
  button("games").onclick = () => showGames(table);
  button("previous-game").onclick = () => attempt(() => takeUp(table, neighbour(table, -1)));
  button("next-game").onclick = () => attempt(() => takeUp(table, neighbour(table, 1)));
}

/** @param {Table} table */
export function showNewCollection(table) {
  search.value = "";
  encoding.selectedIndex = 0;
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
  const collection = table.stowed;
  if (!collection) return;
  say("choosing-title", collection.name);
  rules.value = collection.game ?? "";
  part("file-rules").hidden = !collection.game;
  part("file-encoding").hidden = collection.encoding === "UTF-8" || !sourceOf(collection);
  button("add-game").hidden = table.sitting.place !== null;

  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const isFound = (/** @type {[number, Entry]} */ [place, { tags }]) => {
    const text = plain(tags.map(([, value]) => value).join(" "));
    return words.every((word) => text.includes(word) || word === String(place + 1));
  };
  const found = [...collection.games.entries()].filter(isFound);
  // The game of that number comes before those that have it in a date or a FEN.
  found.sort(([one], [other]) => Number(words.includes(String(other + 1))) - Number(words.includes(String(one + 1))));
  part("file-games").replaceChildren(...found.slice(0, MOST_ROWS).map(([place, entry]) => row(table, place, entry)));
  const more =
    found.length > MOST_ROWS ? `These are the first ${MOST_ROWS} of ${found.length}. Search for others.` : null;
  say("left-out", found.length === 0 ? "No game has all of those words in its tags." : more);
}

/**
 * @param {Table} table
 * @param {number} place
 * @param {Entry} entry
 */
function row(table, place, entry) {
  const game = api.gameNamed(table.catalog, entry.game ?? "");
  const number = element("span", "number", String(place + 1));
  if (entry.error) return element("li", "", element("p", "", number, element("span", "", entry.error)));
  const names = [game.first, api.other(game.first)].map((side) => api.tag(entry, side) ?? game.sides[side]);
  const result = entry.result ? resultText(game, entry.result) : "unfinished";
  const details = [api.tag(entry, "Event"), api.tag(entry, "Date"), game.title, result].filter(Boolean);
  const words = element("span", "", names.join(" – "), element("small", "", details.join(" · ")));
  const choice = element("button", "", number, words);
  choice.ariaCurrent = String(place === table.sitting.place);
  choice.onclick = () => {
    dialog.close();
    if (place !== table.sitting.place) attempt(() => takeUp(table, place));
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
