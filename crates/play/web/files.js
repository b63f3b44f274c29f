// Loading and saving PDN files.

import * as api from "./api.js";
import { element, find, part, say } from "./dom.js";
import { resultText } from "./status.js";
import { sitDown } from "./table.js";
import { attempt } from "./trouble.js";

/** @import { Scoresheet } from "./api.js" */
/** @import { Table } from "./table.js" */

const chooser = find("choosing", HTMLDialogElement);

/** @param {Table} table */
export async function save(table) {
  const { pdn } = await api.writePdn(table.annotated);
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([pdn], { type: "application/octet-stream" }));
  link.download = `${table.game.name}-${new Date().toISOString().slice(0, 10)}.pdn`;
  link.click();
  // The browser may still be reading it when the click returns.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Puts a file's game on the table, or lets the player choose if it has several.
 * @param {Table} table
 * @param {File} file
 */
export async function load(table, file) {
  const limit = table.catalog.largest_request;
  if (file.size > limit) throw new api.Refusal(`${file.name} is too large: a file has at most ${limit} bytes`);
  const { games, is_whole } = await api.readPdn(file, table.game.name);
  if (games.length === 0) throw new api.Refusal(`${file.name} holds no game`);
  if (games.length === 1 && is_whole) {
    const [only] = games;
    if ("error" in only) throw new api.Refusal(`${file.name}, ${only.error}`);
    return takeUp(table, only.sheet);
  }
  const rows = games.map((game) => ("error" in game ? element("p", "", game.error) : offer(table, game.sheet)));
  part("file-games").replaceChildren(...rows.map((row) => element("li", "", row)));
  say("left-out", is_whole ? null : `These are the first ${games.length} games. Split the file to see the rest.`);
  chooser.showModal();
}

/**
 * @param {Table} table
 * @param {Scoresheet} sheet
 */
function offer(table, sheet) {
  const game = api.gameNamed(table.catalog, sheet.game);
  const names = [game.first, api.other(game.first)].map((side) => api.tag(sheet, side) ?? game.sides[side]);
  const result = sheet.result ? resultText(game, sheet.result) : "unfinished";
  const details = [api.tag(sheet, "Event"), api.tag(sheet, "Date"), game.title, result].filter(Boolean);
  const row = element("button", "", names.join(" – "), element("small", "", details.join(" · ")));
  row.onclick = () => {
    chooser.close();
    attempt(() => takeUp(table, sheet));
  };
  return row;
}

/**
 * The player gets the side to move, so that the computer adds nothing to the game unasked.
 * @param {Table} table
 * @param {Scoresheet} sheet
 */
async function takeUp(table, sheet) {
  const game = api.gameNamed(table.catalog, sheet.game);
  const { positions, result } = await api.replay(sheet);
  const own = /** @type {const} */ (["black", "white"]).find((side) => api.tag(sheet, side) === "Human");
  const side = (sheet.result ?? result) ? (own ?? game.first) : positions[sheet.moves.length].to_move;
  const terms = { humans: [side], level: table.sitting.level, clock: null, touchAndMove: false, drawnPlies: 0 };
  await table.seat(sitDown(sheet, terms, side === "black"));
}
