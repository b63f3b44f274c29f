// The dialog with the choices for a new game.

import * as api from "./api.js";
import { capital, find, say } from "./dom.js";
import { errorText } from "./errors.js";
import { prefer, preferences } from "./storage.js";

/** @import { Catalog, Side, Start } from "./api.js" */
/** @import { Table } from "./table.js" */

const dialog = find("setting-up", HTMLDialogElement);
const form = find("choices", HTMLFormElement);

/** The choices that are remembered for the next game. */
const REMEMBERED = ["seat", "level", "touchAndMove", "timed", "move", "grace", "minutes", "increment"];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * The table that these choices ask for, and what to tell the player about it.
 * @param {Catalog} catalog
 * @param {Record<string, string>} choices By the names of the form's fields.
 */
export async function begin(catalog, choices) {
  const { seat, start, fen, square, starts, timed, move, grace, minutes, increment } = choices;
  const game = api.gameNamed(catalog, choices.game);
  /** @type {Start} */
  const request = { game: game.name, fen, opening: start === "opening", starts };
  if (seat === "second" || seat === "toss") request.seat = seat;
  if (square) request.fox = Number(square);
  const { sheet, side, wins_toss } = await api.start(request);

  /** @type {Side[]} */
  const humans = seat === "both" ? ["black", "white"] : seat === "neither" ? [] : [side];
  const level = catalog.levels.some(({ name }) => name === choices.level) ? choices.level : catalog.level;
  const forEachMove = { move_seconds: Number(move), grace_seconds: Number(grace) };
  const forTheGame = { game_seconds: Math.round(60 * Number(minutes)), increment_seconds: Number(increment) };
  const play = {
    humans,
    level,
    is_watching: humans.length === 0,
    clock: !timed ? null : timed === "game" ? forTheGame : forEachMove,
    touch_and_move: Boolean(choices.touchAndMove),
    drawn_plies: sheet.moves.length,
  };
  const remarks = [
    wins_toss !== null && `You ${wins_toss ? "win" : "lose"} the toss, and play ${game.sides[side]}.`,
    start === "opening" && `The opening drawn is ${sheet.moves.join(" ")}.`,
  ];
  const sitting = { isFlipped: side === "black", level, place: null, unsaved: null };
  return { state: { sheet, play }, sitting, remark: remarks.filter(Boolean).join(" ") };
}

/**
 * Shows only the fields that the other choices leave open.
 * @param {Catalog} catalog
 */
function narrow(catalog) {
  const game = api.gameNamed(catalog, field("game").value);
  const start = field("start");
  say("manner", catalog.levels.find(({ name }) => name === field("level").value)?.description);
  field("position").disabled = start.value !== "fen";
  field("fen").placeholder = game.fen;
  field("fox").disabled = game.fox_squares.length === 0 || start.value === "fen";
  field("times").disabled = field("timed").value !== "on";
  field("gameTimes").disabled = field("timed").value !== "game";
}

/** @param {Table} table */
export function prepareNewGame(table) {
  const { games, levels, level, clock } = table.catalog;
  const foxSquares = games.flatMap((game) => game.fox_squares);
  field("game").append(...games.map(({ name, title }) => new Option(title, name)));
  field("level").append(...levels.map(({ name }, index) => new Option(`${index + 1} · ${capital(name)}`, name)));
  field("square").append(...foxSquares.map((square) => new Option(`square ${square}`, String(square))));
  const usual = { level, move: clock.move_seconds, grace: clock.grace_seconds, square: foxSquares[1] };
  for (const [name, value] of Object.entries({ ...usual, ...preferences.choices })) {
    if (field(name).type === "checkbox") field(name).checked = true;
    else field(name).value = String(value);
  }
  field("level").value ||= level;

  let asking = new AbortController();
  dialog.onclose = () => asking.abort();
  field("game").value = table.game.name;
  field("game").onchange = () => (field("fen").value = "");
  form.onchange = () => narrow(table.catalog);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const choices = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    asking.abort();
    const { signal } = (asking = new AbortController());
    try {
      const { state, sitting, remark } = await begin(table.catalog, choices);
      await table.seat(state, { sit: () => sitting, action: "name_players", remark, signal });
      prefer({ choices: Object.fromEntries(Object.entries(choices).filter(([name]) => REMEMBERED.includes(name))) });
      dialog.close();
      // The dialog gives the focus back to what opened it, which may be far below the board.
      if (document.activeElement === find("game", HTMLSelectElement)) find("status", HTMLElement).focus();
      scrollTo(0, 0);
    } catch (error) {
      if (!signal.aborted) say("refusal", errorText(error));
    }
  };
}

/**
 * @param {Table} table
 * @param {string} game
 * @param {string} [fen]
 */
export function offerNewGame(table, game, fen) {
  if (fen || game !== field("game").value) {
    field("start").value = fen ? "fen" : "usual";
    field("fen").value = fen ?? "";
  }
  field("game").value = game;
  narrow(table.catalog);
  say("refusal", null);
  dialog.showModal();
}
