// Opens the page: finds the game to show, and puts the parts together.

import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { runClock } from "./clock.js";
import { Computer } from "./computer.js";
import { connectButtons, connectKeys } from "./controls.js";
import { button, part } from "./dom.js";
import { followKeys, followPointer } from "./hand.js";
import { begin, prepareNewGame } from "./new-game.js";
import { Refusal } from "./refusal.js";
import { Retry } from "./retry.js";
import { Review } from "./review.js";
import { drawStatus } from "./status.js";
import { keptTable, prefer, preferences } from "./storage.js";
import { Table } from "./table.js";
import { attempt } from "./trouble.js";
import { Turn } from "./turn.js";
import { draw } from "./view.js";

/** @import { Catalog } from "./api.js" */

/**
 * The tab's table from before a reload, or else a new game, which is a stand-in if the old was refused.
 * @param {Promise<Catalog>} asked
 */
async function firstTable(asked) {
  const kept = keptTable();
  let remark = "";
  if (kept) {
    try {
      return { ...kept, view: await api.table({ state: kept.state }), remark, isStandIn: false };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      remark = `The last game cannot go on: ${error.message}\nIt is kept until you play another.`;
    }
  }
  const catalog = await asked;
  const { state, sitting } = await begin(catalog, { game: catalog.game, level: preferences.choices?.level ?? "" });
  const view = await api.table({ state, action: "name_players" });
  return { view, sitting, collection: kept?.collection ?? null, remark, isStandIn: Boolean(kept) };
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
  const [catalog, first] = await Promise.all([asked, firstTable(asked)]);
  const board = new Board(part("board"), api.gameNamed(catalog, first.view.state.tree.game));
  const table = new Table(catalog, board, first);
  table.isStandIn = first.isStandIn;
  const retry = new Retry(table);
  const turn = new Turn(table, board, retry);
  const computer = new Computer(table);
  const analysis = new Analysis(table, turn);
  const review = new Review(table, retry);
  const parts = { table, board, turn, computer, analysis, review, retry };
  prepareNewGame(table);
  connectButtons(parts);
  connectKeys(parts);
  followPointer(board, turn);
  followKeys(board, turn);
  runClock(table, () => drawStatus(parts));

  const hideAnswers = () => analysis.keepSecret(retry.isActive || Boolean(table.aim));
  retry.addEventListener("change", hideAnswers);
  table.addEventListener("seat", hideAnswers);
  table.addEventListener("change", () => {
    computer.follow();
    draw(parts);
  });
  // A tab's storage ends with the tab.
  addEventListener("beforeunload", (event) => {
    if ([table.sitting.unsaved, table.collection?.unsaved].includes("study")) event.preventDefault();
  });
  hideAnswers();
  table.tell(first.remark);
});
