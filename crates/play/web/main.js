// Opens the page: finds the game to show, and connects the buttons and keys.

import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { runClock } from "./clock.js";
import { button, find, part } from "./dom.js";
import { load, save } from "./files.js";
import { followKeys, followPointer } from "./hand.js";
import { begin, offerNewGame, prepareNewGame } from "./new-game.js";
import { drawStatus } from "./status.js";
import { keptSitting, prefer, preferences } from "./storage.js";
import { Table } from "./table.js";
import { attempt } from "./trouble.js";
import { Turn } from "./turn.js";
import { draw } from "./view.js";

/** @import { Catalog } from "./api.js" */

/** @type {Record<string, string>} The control that each key presses. */
const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  a: "analyse",
  f: "flip",
  h: "hint",
  j: "arrange",
  n: "new-game",
  r: "review",
  u: "undo",
  w: "watch",
};

/**
 * The tab's game from before a reload, or else a new one, which is a stand-in if the old was refused.
 * @param {Promise<Catalog>} asked
 */
async function firstSitting(asked) {
  const kept = keptSitting();
  let remark = "";
  if (kept) {
    try {
      return { sitting: kept, replay: await api.replay(kept.sheet), remark, isStandIn: false };
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      remark = `The last game cannot go on: ${error.message}\nIt is kept until you play another.`;
    }
  }
  const catalog = await asked;
  const { game } = catalog;
  const [{ sitting }, replay] = await Promise.all([
    begin(catalog, { game, level: preferences.choices?.level ?? "" }),
    api.replay({ game }),
  ]);
  return { sitting, replay, remark, isStandIn: Boolean(kept) };
}

/**
 * @param {Table} table
 * @param {Turn} turn
 */
function connectButtons(table, turn) {
  const resigning = find("resigning", HTMLDialogElement);
  const file = find("file", HTMLInputElement);
  const resigner = () => (table.sitting.humans.length === 1 ? table.sitting.humans[0] : table.toMove);
  const actions = {
    "new-game": () => offerNewGame(table, table.game.name),
    finish: () => turn.finish(),
    pass: () => turn.finish(),
    arrange: () => turn.toggleArranging(),
    "play-on": () => table.playOn(),
    undo: () => table.undo(),
    hint: () => table.askForHint(),
    flip: () => table.update({ isFlipped: !table.sitting.isFlipped }),
    resign: () => resigning.showModal(),
    "give-up": () => {
      resigning.close();
      table.end(resigner(), "resignation");
    },
    watch: () => table.toggleWatching(),
    review: () => table.review(),
    load: () => file.click(),
    save: () => attempt(() => save(table)),
    first: () => table.goTo(0),
    previous: () => table.goTo(table.sitting.cursor - 1),
    next: () => table.goTo(table.sitting.cursor + 1),
    last: () => table.goTo(table.plies),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
  for (const cancel of document.querySelectorAll("dialog .cancel")) {
    cancel.addEventListener("click", () => cancel.closest("dialog")?.close());
  }

  file.onchange = () => {
    const chosen = file.files?.[0];
    file.value = "";
    if (chosen) attempt(() => load(table, chosen));
  };

  // The game on the table stays until the new one's choices are made.
  const games = find("game", HTMLSelectElement);
  games.append(...table.catalog.games.map(({ name, title }) => new Option(title, name)));
  games.onchange = () => {
    offerNewGame(table, games.value);
    games.value = table.game.name;
  };

  const typed = find("typed", HTMLInputElement);
  part("typing").onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      if (typed.value.trim() && (await turn.playNamed(typed.value))) typed.value = "";
    });
  };
}

/**
 * @param {Board} board
 * @param {Turn} turn
 */
function connectKeys(board, turn) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const { target } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (target instanceof HTMLElement && target.matches("select, input:not([type=checkbox])")) {
      if (key === "Escape") target.blur();
      return;
    }
    if (key === "Escape") turn.putBack();
    else if (key === "m") part("typed").focus();
    else if (key === "b")
      board.cell(turn.inHand ?? turn.entry.movable[0] ?? turn.entry.free[0] ?? board.anySquare)?.focus();
    else if (Object.hasOwn(KEYS, key) && !part(KEYS[key]).hidden) part(KEYS[key]).click();
    else return;
    event.preventDefault();
  });
}

function connectTheme() {
  const { dataset } = document.documentElement;
  if (preferences.theme) dataset.theme = preferences.theme;
  button("theme").onclick = () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    prefer({ theme: (dataset.theme = isDark ? "light" : "dark") });
  };
}

connectTheme();
attempt(async () => {
  const asked = api.catalog();
  const [catalog, { sitting, replay, remark, isStandIn }] = await Promise.all([asked, firstSitting(asked)]);
  const board = new Board(api.gameNamed(catalog, sitting.sheet.game));
  const table = new Table(catalog, board, sitting, replay);
  if (isStandIn) table.standIn = sitting.sheet;
  const turn = new Turn(table, board);
  const analysis = new Analysis(table, turn);
  prepareNewGame(table);
  connectButtons(table, turn);
  connectKeys(board, turn);
  followPointer(board, turn);
  followKeys(board, turn);
  runClock(table, () => drawStatus(table, turn));
  table.addEventListener("change", () => draw(table, board, turn, analysis));
  table.goOn(remark);
});
