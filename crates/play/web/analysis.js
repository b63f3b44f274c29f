// The bar of chances and the candidate moves, for the position shown.

import * as api from "./api.js";
import { element, find, part, say, watchForChange } from "./dom.js";
import { resultText } from "./status.js";
import { prefer, preferences } from "./storage.js";
import { attempt } from "./trouble.js";

/** @import { Candidate, Route } from "./api.js" */
/** @import { Table } from "./table.js" */
/** @import { Turn } from "./turn.js" */

const LISTED = 3;
/** Milliseconds that a position must stay, so that stepping through a game asks nothing. */
const SETTLING = 120;

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Candidate} candidate */
function worth({ value, wdl, proven_plies: plies }) {
  if (plies !== null) return `${plies > 0 ? "wins" : "loses"} in ${Math.ceil(Math.abs(plies) / 2)}`;
  return wdl ? percent((1 + value) / 2) : `${value <= -0.005 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
}

export class Analysis {
  /** @type {Route | null} The candidate that the player points at. */
  pointed = null;
  #question = new AbortController();
  #isAnother = watchForChange();
  #isAnotherGame = watchForChange();
  #toggle = find("analyse", HTMLInputElement);
  #table;
  #turn;

  /**
   * @param {Table} table
   * @param {Turn} turn
   */
  constructor(table, turn) {
    this.#table = table;
    this.#turn = turn;
    this.#toggle.checked = preferences.showsAnalysis ?? true;
    this.#toggle.onchange = () => {
      prefer({ showsAnalysis: this.#toggle.checked });
      table.update();
    };
  }

  draw() {
    const { sitting, replay, plies } = this.#table;
    const isShown = this.#toggle.checked;
    part("bar").classList.toggle("off", !isShown);
    part("bar").classList.toggle("flipped", sitting.isFlipped);
    part("opinion").hidden = !isShown;
    if (!this.#isAnother(replay, sitting.cursor, isShown)) return;

    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    this.pointed = null;
    part("candidates").replaceChildren();
    if (this.#isAnotherGame(sitting.sheet.tags)) drawBar([0, 1, 0], "Thinking…");
    const result = sitting.cursor === plies ? replay.result : null;
    part("opinion").classList.toggle("stale", !result);
    if (result) {
      const shares = ["black", "draw", "white"].map((outcome) => Number(outcome === result));
      return drawBar(shares, resultText(this.#table.game, result));
    }
    if (!isShown) return;
    const sheet = api.upTo(sitting.sheet, sitting.cursor);
    const ask = async () => this.#list((await api.analysis(sheet, signal)).candidates);
    setTimeout(() => attempt(ask, signal), SETTLING);
  }

  /** @param {Candidate[]} candidates */
  #list(candidates) {
    const table = this.#table;
    const { sides } = table.game;
    part("opinion").classList.remove("stale");
    // A file may play on where the rules had drawn the game.
    if (candidates.length === 0) return drawBar([0, 1, 0], "A draw could be claimed");

    const mover = table.replay.positions[table.sitting.cursor].to_move;
    const [{ value, wdl }] = candidates;
    const own = wdl ? [wdl.win, wdl.draw, wdl.loss] : [(1 + value) / 2, 0, (1 - value) / 2];
    const [black, draw, white] = mover === "black" ? own : own.toReversed();
    const words = wdl
      ? `${sides.black} ${percent(black)} · draw ${percent(draw)} · ${sides.white} ${percent(white)}`
      : `${sides[mover]} ${worth(candidates[0])}, by the baseline AI`;
    drawBar([black, draw, white], words);
    part("candidates").replaceChildren(...candidates.slice(0, LISTED).map((candidate) => this.#row(candidate)));
  }

  /** @param {Candidate} candidate */
  #row(candidate) {
    const { move, line } = candidate;
    const columns = [element("b", "", move.name), element("span", "", worth(candidate))];
    const row = element("button", "", ...columns, element("span", "line", line.slice(1).join(" ")));
    const point = (/** @type {Route | null} */ route) => () => {
      this.pointed = route;
      // The row may be going because the page is being drawn.
      queueMicrotask(() => this.#table.update());
    };
    if (candidate.wdl) columns[1].title = "The mover's expected score";
    row.onpointerenter = row.onfocus = point(move);
    row.onpointerleave = row.onblur = point(null);
    row.onclick = () => attempt(() => this.#turn.playNamed(move.name));
    return element("li", "", row);
  }
}

/**
 * @param {number[]} shares Black's, the draw's and White's.
 * @param {string} words
 */
function drawBar(shares, words) {
  const bar = part("bar");
  for (const [index, band] of [...bar.querySelectorAll("span")].entries()) {
    band.style.flexGrow = String(100 * shares[index]);
  }
  bar.title = bar.ariaLabel = words;
  say("chances", words);
}
