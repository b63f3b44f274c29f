// What the buttons and the keys do.

import { connectCollection, showNewCollection } from "./collection.js";
import { offerDraw, playOn, resign, toggleWatching, undo } from "./computer.js";
import { button, find, part } from "./dom.js";
import { Editor } from "./editor.js";
import { attempt } from "./errors.js";
import { load, save } from "./files.js";
import { offerNewGame } from "./new-game.js";
import { connectNotes, writeComment } from "./notes.js";
import { pathTo, siblings } from "./tree.js";

/** @import { Table } from "./table.js" */
/** @import { Parts } from "./view.js" */

/** @type {Record<string, string>} The control that each key presses. */
const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  Delete: "delete",
  "[": "previous-game",
  "]": "next-game",
  a: "analyse",
  e: "set-up",
  f: "flip",
  g: "games",
  h: "hint",
  j: "arrange",
  n: "new-game",
  p: "promote",
  r: "review",
  u: "undo",
  w: "watch",
  z: "restore",
};

/** @param {Parts} parts */
export function connectButtons({ table, turn, analysis, review }) {
  const editor = new Editor(table);
  const file = find("file", HTMLInputElement);
  const actions = {
    "new-game": () => offerNewGame(table, table.game.name),
    finish: () => turn.finish(),
    pass: () => turn.finish(),
    arrange: () => turn.toggleArranging(),
    "play-on": () => playOn(table),
    back: () => table.goTo(table.play?.end),
    undo: () => undo(table),
    hint: () => analysis.askForHint(),
    flip: () => table.update({ isFlipped: !table.sitting.isFlipped }),
    draw: () => offerDraw(table),
    resign: () => resign(table),
    watch: () => toggleWatching(table),
    review: () => review.begin(),
    "set-up": () => editor.open(),
    load: () => file.click(),
    save: () => save(table),
    restore: () => table.restore(),
    forget: () => Object.assign(table, { lost: null }).update(),
    first: () => table.goTo(0),
    previous: () => table.goTo(table.position.parent),
    next: () => table.goTo(pathTo(table.view, table.lineEnd).find((node) => node > table.cursor)),
    last: () => table.goTo(table.lineEnd),
  };
  for (const [id, action] of Object.entries(actions)) button(id).onclick = () => attempt(async () => action());
  for (const cancel of document.querySelectorAll("dialog .cancel")) {
    cancel.addEventListener("click", () => cancel.closest("dialog")?.close());
  }
  connectCollection(table);
  connectNotes(table);

  file.onchange = () => {
    const chosen = file.files?.[0];
    file.value = "";
    if (chosen) attempt(async () => (await load(table, chosen)) && showNewCollection(table));
  };

  // The game on the table stays until the new one's choices are made.
  const games = find("game", HTMLSelectElement);
  games.append(...table.catalog.games.map(({ name, title }) => new Option(title, name)));
  games.onchange = () => {
    offerNewGame(table, games.value);
    games.value = table.game.name;
  };

  const typed = find("typed", HTMLInputElement);
  table.addEventListener("seat", () => (typed.value = ""));
  part("typing").onsubmit = (event) => {
    event.preventDefault();
    const text = typed.value;
    const now = Date.now();
    attempt(async () => {
      if (text.trim() && (await turn.playNamed(text, now)) && typed.value === text) typed.value = "";
    });
  };
}

/**
 * Goes to the variation above or below the move shown, and tells whether it has any.
 * @param {Table} table
 * @param {number} step
 */
function changeVariation(table, step) {
  const all = siblings(table.view, table.cursor);
  table.goTo(all[all.indexOf(table.cursor) + step]);
  return all.length > 1;
}

/** @param {Parts} parts */
export function connectKeys({ table, board, turn }) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const { target } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (target instanceof HTMLElement && target.matches("select, textarea, input:not([type=checkbox])")) {
      if (key === "Escape") target.blur();
      return;
    }
    if (key === "Delete" && event.repeat) return;
    if (key === "Escape") turn.putBack();
    else if (key === "m") part("typed").focus();
    else if (key === "c") writeComment(table);
    else if (key === "b")
      board.cell(turn.inHand ?? turn.entry.movable[0] ?? turn.entry.free[0] ?? board.anySquare)?.focus();
    else if (key === "ArrowUp" || key === "ArrowDown") {
      if (!changeVariation(table, key === "ArrowUp" ? -1 : 1)) return;
    } else if (Object.hasOwn(KEYS, key) && !part(KEYS[key]).hidden) part(KEYS[key]).click();
    else return;
    event.preventDefault();
  });
}
