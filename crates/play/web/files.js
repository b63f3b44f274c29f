// Loading and saving PDN files, and putting their games on the table.

import * as api from "./api.js";
import { confirm } from "./confirm.js";
import { element } from "./dom.js";
import { Refusal } from "./refusal.js";
import { newId } from "./storage.js";

/** @import { Answer } from "./api.js" */
/** @import { Collection } from "./storage.js" */
/** @import { Table } from "./table.js" */

/**
 * A collection as PDN. A game that has not been changed is written as its file had it.
 * @param {Collection} collection
 */
async function textOf({ games, rest }) {
  const texts = [];
  for (const { tree, pdn } of games) texts.push(tree ? (await api.writePdn(tree)).pdn : `${pdn}\n\n`);
  return texts.join("") + (rest && `${rest}\n`);
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // The browser may still be reading it when the click returns.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Saves the game on the table, or its whole collection if it belongs to one.
 * @param {Table} table
 */
export function save(table) {
  if (table.sitting.place !== null) return saveCollection(table);
  return table.enqueue(async () => {
    const { pdn } = await api.writePdn(table.tree);
    download(`${table.game.name}-${new Date().toISOString().slice(0, 10)}.pdn`, pdn);
    table.saves++;
    table.update({ unsaved: null });
  });
}

/** @param {Table} table */
export function saveCollection(table) {
  return table.enqueue(async () => {
    const collection = table.updatedCollection;
    if (!collection) return;
    download(collection.name, await textOf(collection));
    table.saves++;
    table.collection = { ...collection, unsaved: null };
    table.update(table.sitting.place === null ? {} : { unsaved: null });
  });
}

/**
 * Opens a file as the collection, at its first game. Returns false if the user cancels.
 * @param {Table} table
 * @param {File} file
 */
export async function load(table, file) {
  const contents = await read(table, file.name, file);
  const source = contents.is_utf8 ? undefined : await file.arrayBuffer();
  const collection = { ...contents, id: newId(), name: file.name, unsaved: null, source };
  const first = collection.games.findIndex(({ error }) => !error);
  if (first < 0) throw new Refusal(`${file.name}, ${collection.games[0].error}`);
  return openGame(table, first, collection);
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {Blob} bytes
 * @param {string | null} [game]
 */
async function read(table, name, bytes, game) {
  const limit = table.catalog.largest_request;
  if (bytes.size > limit) throw new Refusal(`${name} is too large: a file has at most ${limit} bytes`);
  return api.collection(bytes, game).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`${name} cannot be loaded: ${error.message}`) : error;
  });
}

/**
 * Reads the open collection again, under other rules or in another encoding. Games that were changed stay as they
 * are, and so does the one on the board if it cannot be read that way.
 * @param {Table} table
 * @param {{ game?: string | null, encoding?: string }} choice
 */
export async function reread(table, choice) {
  if (!table.collection) return;
  const { name, source, games, rest, game, encoding } = { ...table.collection, ...choice };
  const decoded = encoding ? source && new TextDecoder(encoding).decode(source) : source;
  const fresh = await read(
    table,
    name,
    new Blob([decoded ?? [...games.map(({ pdn }) => pdn), rest].join("\n\n")]),
    game,
  );
  const old = table.updatedCollection;
  if (!old) return;
  const { place } = table.sitting;
  const stays = (/** @type {number} */ at) =>
    old.games[at].tree || !fresh.games[at] || (at === place && fresh.games[at].error);
  const entries = old.games.map((entry, at) => (stays(at) ? entry : fresh.games[at]));
  table.collection = { ...old, games: entries, rest: fresh.rest, game: fresh.game, encoding };
  if (place !== null && !stays(place)) return void (await openGame(table, place));
  const isOther = place !== null && fresh.games[place]?.game !== table.game.name;
  table.tell(isOther ? `This game stays in the file as ${table.game.title}.` : "");
}

/**
 * @param {Table} table
 * @param {number} place
 * @param {Collection} [replacement] A collection that is not open yet.
 */
export async function openGame(table, place, replacement) {
  const entry = (replacement ?? table.updatedCollection)?.games[place];
  if (!entry) return false;
  const { level } = table.sitting;
  const { tree, play, game, pdn } = entry;
  // A problem is set afresh, with the earlier attempts beside it.
  const state =
    tree && !tree.is_problem ? { tree, play } : { ...(await api.open({ game, pdn, level })), ...(tree && { tree }) };
  const sit = (/** @type {Answer} */ { state: { play, tree } }) => {
    const side = play?.humans.length === 1 ? play.humans[0] : api.gameNamed(table.catalog, tree.game).first;
    return { isFlipped: side === "black", level, place };
  };
  return table.seat(state, { sit, replacement });
}

/**
 * Makes the game on the table the last of the collection.
 * @param {Table} table
 */
export function addToCollection(table) {
  return table.enqueue(async () => {
    const { collection, tree } = table;
    if (!collection || table.sitting.place !== null) return;
    const { pdn } = await api.writePdn(tree);
    const entry = { pdn, tags: tree.tags, game: tree.game, result: tree.result, error: null, tree };
    table.collection = { ...collection, games: [...collection.games, entry], unsaved: "study" };
    table.update({ place: collection.games.length });
  });
}

/**
 * Closes the collection. The game on the table stays there.
 * @param {Table} table
 */
export async function closeCollection(table) {
  const collection = table.updatedCollection;
  const question = `${collection?.name} has changes that are not saved. Close it without them?`;
  if (collection?.unsaved && !(await confirm(question, "Discard", "Keep"))) return;
  table.collection = null;
  table.update({ place: null });
}
