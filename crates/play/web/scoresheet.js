// The move list, with its marks and comments and the summary of a review.

import { element, find, part, say, watchForChange } from "./dom.js";
import { resultText } from "./status.js";

/** @import { Review, Side } from "./api.js" */
/** @import { Table } from "./table.js" */

const FAULTS = [
  ["?!", "dubious move", "dubious moves"],
  ["?", "mistake", "mistakes"],
  ["??", "blunder", "blunders"],
];

/** As much of a variation as fits under the list. A saved file has all of it. */
const VARIATION_PLIES = 6;

const hasOtherMoves = watchForChange();
const hasOtherCursor = watchForChange();

/** @param {Table} table */
export function drawScoresheet(table) {
  const { sheet, review, cursor } = table.sitting;
  if (hasOtherMoves(table.replay, sheet, review)) {
    listMoves(table);
    part("summary").hidden = !review;
    if (review) summarise(table, review);
  }
  if (!hasOtherCursor(table.replay, sheet, review, cursor)) return;

  const { notes, comment } = table.annotated;
  const note = notes[cursor - 1];
  const variation = note?.variation.length ? `Instead: ${note.variation.slice(0, VARIATION_PLIES).join(" ")}` : null;
  say("comment", cursor ? [note?.comment, variation].filter(Boolean).join("\n") : comment);
  const marker = find("course", SVGSVGElement).lastElementChild;
  for (const [name, value] of Object.entries({ x1: cursor, x2: cursor, y1: -1, y2: 1 })) {
    marker?.setAttribute(name, String(value));
  }

  const list = part("moves");
  const buttons = [...list.querySelectorAll("button")];
  const hadFocus = list.contains(document.activeElement);
  for (const [ply, move] of buttons.entries()) {
    move.ariaCurrent = String(ply === cursor - 1);
    // The list is one stop for the Tab key.
    move.tabIndex = ply === Math.max(0, cursor - 1) ? 0 : -1;
  }
  const current = buttons[cursor - 1];
  if (hadFocus) current?.focus({ preventScroll: true });
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

/** @param {Table} table */
function listMoves(table) {
  const { replay, game, result } = table;
  const { notes } = table.annotated;
  const skipped = replay.positions[0].to_move === game.first ? 0 : 1;
  /** @type {HTMLElement[]} */
  const cells = skipped && table.plies ? [element("span", "number", "1"), element("span", "", "…")] : [];
  for (const [ply, { name }] of replay.moves.entries()) {
    if ((ply + skipped) % 2 === 0) cells.push(element("span", "number", String((ply + skipped) / 2 + 1)));
    const { mark, comment } = notes[ply] ?? {};
    const move = element("button", comment && !mark ? "commented" : "", name + (mark ?? ""));
    if (mark) move.dataset.mark = mark;
    move.onclick = () => table.goTo(ply + 1);
    cells.push(move);
  }
  if (result) cells.push(element("p", "result", resultText(game, result)));
  part("moves").replaceChildren(...cells);
}

/**
 * @param {Table} table
 * @param {Review} review
 */
function summarise(table, { sheet, values }) {
  const course = find("course", SVGSVGElement);
  const heights = values.map((value, ply) => `L${ply + 1} ${-value}`).join("");
  course.setAttribute("viewBox", `0 -1 ${values.length} 2`);
  course.firstElementChild?.setAttribute("d", `M0 1V${-values[0]}${heights}V1z`);
  course.onclick = (event) => {
    const { left, width } = course.getBoundingClientRect();
    table.goTo(Math.round(((event.x - left) / width) * values.length));
  };

  const tally = (/** @type {Side} */ side) => {
    const own = Object.entries(sheet.notes).filter(([ply]) => table.replay.positions[Number(ply)].to_move === side);
    const counts = FAULTS.flatMap(([symbol, one, many]) => {
      const count = own.filter(([, { mark }]) => mark === symbol).length;
      return count ? [`${count} ${count === 1 ? one : many}`] : [];
    });
    return `${table.game.sides[side]}: ${counts.join(", ") || "no mistakes"}`;
  };
  say("tally", `${tally("black")}\n${tally("white")}`);
}
