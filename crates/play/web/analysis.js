// Analysis: the evaluation bar, the best lines and the hint for the position shown.

import * as api from "./api.js";
import { button, element, find, part, say, watchForChange } from "./dom.js";
import { attempt, attemptUntilDone } from "./errors.js";
import { resultText } from "./status.js";
import { prefer, preferences } from "./storage.js";
import { sheetTo } from "./tree.js";

/** @import { Candidate, Lines, Move } from "./api.js" */
/** @import { Retry } from "./retry.js" */
/** @import { Table } from "./table.js" */
/** @import { Turn } from "./turn.js" */

/** Milliseconds before a search starts, so that stepping quickly through a game sends no requests. */
const SEARCH_DELAY = 120;
/** The milliseconds that each kind of search takes. */
const TIME = { usual: 3000, deeper: 25_000, hint: 1000, leastHint: 20 };
/** A hint for a touched piece asks for every line, since that piece's moves may be the worst ones. */
const ALL_LINES = 1000;

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Candidate} candidate */
function scoreText({ value, wdl, proven_plies: plies, exact }) {
  if (exact === "draw") return "draws";
  if (plies !== null) return `${plies > 0 ? "wins" : "loses"} within ${Math.ceil(Math.abs(plies) / 2)}`;
  return wdl ? percent((1 + value) / 2) : `${value <= -0.005 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
}

export class Analysis {
  /** @type {Lines | null} What has been found in the position shown. */
  #found = null;
  /** @type {number | null} The row that the player points at. */
  #pointed = null;
  /** @type {{ move: Move | null, request: AbortController } | null} Once it is found, a hint stays as it is. */
  #hint = null;
  #wantsDepth = false;
  #request = new AbortController();
  #isAnotherPosition = watchForChange();
  #isAnotherSearch = watchForChange();
  #isAnotherChoice = watchForChange();
  #toggle = find("analyse", HTMLInputElement);
  #count = find("line-count", HTMLSelectElement);
  #table;
  #turn;
  #retry;

  /**
   * @param {Table} table
   * @param {Turn} turn
   * @param {Retry} retry
   */
  constructor(table, turn, retry) {
    this.#retry = retry;
    retry.addEventListener("change", () => (table.sitting = { ...table.sitting, showsLines: false }));
    this.#table = table;
    this.#turn = turn;
    this.#count.value = String(preferences.lines ?? 3);
    this.#count.onchange = () => {
      prefer({ lines: Number(this.#count.value) });
      table.update();
    };
    this.#toggle.onchange = () => {
      prefer({ showsAnalysis: this.#toggle.checked });
      table.update({ showsLines: this.#toggle.checked });
    };
    button("deeper").onclick = () => {
      this.#wantsDepth = true;
      table.update();
    };
  }

  /** Whether the lines would give away what the player has to find, and have not been asked for. */
  get #isSecret() {
    const { aim, toMove, play, sitting } = this.#table;
    return Boolean(this.#retry.isActive || aim || (toMove && play?.humans.length)) && !sitting.showsLines;
  }

  /** Finds a hint: the best of the lines if they are shown, or else the result of a search of its own. */
  askForHint() {
    const table = this.#table;
    const { view, cursor, touched } = table;
    const best = (/** @type {Lines | null} */ found) =>
      found?.lines.find(({ move }) => !touched || move.squares[0] === touched)?.move ?? null;
    if (this.#hint) return;
    const hint = (this.#hint = {
      move: best(this.#toggle.checked ? this.#found : null),
      request: new AbortController(),
    });
    table.tell("");
    if (hint.move) return;
    const { signal } = hint.request;
    const milliseconds = Math.max(TIME.leastHint, view.thinking_milliseconds ?? TIME.hint);
    const search = { sheet: sheetTo(view, cursor), lines: touched ? ALL_LINES : 1, milliseconds };
    return api
      .lines(search, signal, () => {})
      .then((found) => (hint.move = best(found)))
      .catch((error) => {
        if (!signal.aborted) throw error;
      })
      .finally(() => {
        if (this.#hint === hint && !hint.move) this.#hint = null;
        table.update();
      });
  }

  /** The best move that the player may make, once it is asked for: `undefined` until then, `null` until it is found. */
  get hint() {
    return this.#table.isOpen ? this.#hint?.move : undefined;
  }

  /** The moves to draw as arrows. In a game in progress, these are only the ones that the player asks for. */
  get arrows() {
    const moves = this.#toggle.checked ? (this.#found?.lines ?? []).map(({ move }) => move) : [];
    const asked = (this.#pointed === null ? null : moves[this.#pointed]) ?? this.hint;
    if (this.#table.underway) return [];
    return asked ? [asked] : this.#table.isAtGame ? [] : moves.slice(0, Number(this.#count.value));
  }

  draw() {
    const { view, cursor, sitting, choices, touched, game } = this.#table;
    const isShown = (this.#toggle.checked = (preferences.showsAnalysis ?? true) && !this.#isSecret);
    part("bar").classList.toggle("off", !isShown);
    part("bar").classList.toggle("flipped", sitting.isFlipped);
    part("opinion").hidden = this.#count.hidden = !isShown;
    const sheet = sheetTo(view, cursor);
    const position = JSON.stringify(sheet);
    if (this.#isAnotherPosition(position)) {
      this.#found = this.#pointed = null;
      this.#wantsDepth = false;
    }
    if (this.#isAnotherChoice(position, touched ?? null)) {
      this.#hint?.request.abort();
      this.#hint = null;
    }
    const lines = Number(this.#count.value);
    const milliseconds = this.#wantsDepth ? TIME.deeper : TIME.usual;
    if (this.#isAnotherSearch(position, lines, milliseconds, isShown)) {
      this.#request.abort();
      if (isShown) this.#search({ sheet, lines, milliseconds });
    }

    const result = choices?.result;
    const listed = result ? [] : this.#found?.lines.slice(0, Number(this.#count.value));
    part("opinion").classList.toggle("stale", !listed);
    button("deeper").disabled = this.#wantsDepth || !listed?.length;
    say("depth", listed?.length ? `depth ${this.#found?.depth}` : null);
    if (listed) this.#list(listed);
    if (result)
      drawBar(
        ["black", "draw", "white"].map((outcome) => Number(outcome === result)),
        resultText(game, result),
      );
    else if (listed?.length) this.#drawChances(listed[0]);
  }

  /** @param {Parameters<typeof api.lines>[0]} search */
  #search(search) {
    const { signal } = (this.#request = new AbortController());
    const take = (/** @type {Lines} */ found) => {
      // A longer search of the same position passes the earlier depths again.
      const isStale = this.#found && found.depth < this.#found.depth && found.lines.length === this.#found.lines.length;
      if (signal.aborted || isStale) return;
      this.#found = found;
      this.#table.update();
    };
    setTimeout(() => attemptUntilDone(async () => take(await api.lines(search, signal, take)), signal), SEARCH_DELAY);
  }

  /** @param {Candidate} best */
  #drawChances(best) {
    const { game, position } = this.#table;
    const { value, wdl } = best;
    const own = wdl ? [wdl.win, wdl.draw, wdl.loss] : [(1 + value) / 2, 0, (1 - value) / 2];
    const [black, draw, white] = position.to_move === "black" ? own : own.toReversed();
    const words = wdl
      ? `${game.sides.black} ${percent(black)} · draw ${percent(draw)} · ${game.sides.white} ${percent(white)}`
      : `${game.sides[position.to_move]} ${scoreText(best)}, by the baseline AI`;
    drawBar([black, draw, white], words);
  }

  /**
   * Lists the lines. The rows are reused, so that the focus and a click under way survive an update.
   * @param {Candidate[]} candidates
   */
  #list(candidates) {
    const list = part("candidates");
    while (list.children.length > candidates.length) list.lastElementChild?.remove();
    while (list.children.length < candidates.length) list.append(this.#row(list.children.length));
    for (const [index, row] of [...list.querySelectorAll("button")].entries()) {
      const { move, line, prior, exact } = candidates[index];
      const words = [
        move.name,
        scoreText(candidates[index]),
        prior === null ? "" : percent(prior),
        line.slice(1).join(" "),
      ];
      for (const [column, cell] of [...row.children].entries()) {
        if (cell.textContent !== words[column]) cell.textContent = words[column];
      }
      row.classList.toggle("exact", exact !== null);
    }
  }

  /** @param {number} index */
  #row(index) {
    const columns = [element("b", ""), element("span", "worth"), element("span", "prior"), element("span", "line")];
    const row = element("button", "", ...columns);
    const point = (/** @type {number | null} */ pointed) => () => {
      this.#pointed = pointed;
      // The update is deferred, since this also fires when drawing the page removes the row.
      queueMicrotask(() => this.#table.update());
    };
    row.onpointerenter = row.onfocus = point(index);
    row.onpointerleave = row.onblur = point(null);
    row.onclick = () => {
      const chosen = this.#found?.lines[index];
      const now = Date.now();
      if (chosen) attempt(() => this.#turn.playNamed(chosen.move.name, now));
    };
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
