// Opens the page: finds the game to show, and puts the parts together.

import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Autosaver } from "./autosave.js";
import { Board } from "./board.js";
import { runClock } from "./clock.js";
import { Computer } from "./computer.js";
import { connectButtons, connectKeys } from "./controls.js";
import { button, part } from "./dom.js";
import { attempt } from "./errors.js";
import { followKeys, followPointer } from "./input.js";
import { begin, prepareNewGame } from "./new-game.js";
import { Refusal } from "./refusal.js";
import { Retry } from "./retry.js";
import { Review } from "./review.js";
import { drawStatus } from "./status.js";
import { prefer, preferences } from "./storage.js";
import { Table } from "./table.js";
import { Turn } from "./turn.js";
import { draw } from "./view.js";
import { WorkStore } from "./work-store.js";

/** @import { Catalog } from "./api.js" */
/** @import { Work } from "./storage.js" */

/**
 * The tab's table from before a reload, or else a new game.
 * @param {Promise<Catalog>} asked
 * @param {WorkStore} workStore
 * @param {Work | null} work
 */
async function firstTable(asked, workStore, work) {
  let remark = "";
  if (work) {
    try {
      return { ...work, view: await api.table({ state: work.state }), remark, isNew: false };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      remark = `The last game cannot go on: ${error.message}`;
      await workStore.keep(work, work.collection?.name ?? `A game of ${work.state.tree?.game}`);
      await workStore.putAway();
    }
  }
  const catalog = await asked;
  const { state, sitting } = await begin(catalog, { game: catalog.game, level: preferences.choices?.level ?? "" });
  const view = await api.table({ state, action: "name_players" });
  return { view, sitting, collection: null, remark, isNew: true };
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
const opened = WorkStore.open();
attempt(async () => {
  const asked = api.catalog();
  const { workStore, work } = await opened;
  const [catalog, first] = await Promise.all([asked, firstTable(asked, workStore, work)]);
  const board = new Board(part("board"), api.gameNamed(catalog, first.view.state.tree.game));
  const table = new Table(catalog, board, first);
  const autosaver = new Autosaver(table, workStore);
  const retry = new Retry(table);
  const turn = new Turn(table, board, retry);
  const computer = new Computer(table);
  const analysis = new Analysis(table, turn, retry);
  const review = new Review(table, retry);
  const parts = { table, board, turn, computer, analysis, review, retry };
  prepareNewGame(table);
  connectButtons(parts);
  connectKeys(parts);
  followPointer(board, turn);
  followKeys(board, turn);
  runClock(table, () => drawStatus(parts));

  table.addEventListener("change", () => {
    computer.follow();
    draw(parts);
  });
  table.tell(first.remark);
  attempt(() => autosaver.offer(first.isNew));
});
