// The tools for the move shown: its mark and comment, promoting and deleting.

import { button, find, part, watchForChange } from "./dom.js";
import { attempt } from "./errors.js";
import { isOnMainLine } from "./tree.js";

/** @import { Snapshot, Table } from "./table.js" */

const field = find("comment", HTMLTextAreaElement);
const marks = [...part("marks").querySelectorAll("button")];
const isAnother = watchForChange();
/** The node whose comment is in the field. The computer may move while it is being written. */
let commented = 0;
/** @type {Snapshot | null} The table as it was when the field was filled. */
let before = null;

/** @param {Table} table */
export function connectNotes(table) {
  button("annotate").onclick = () => {
    part("notes").hidden = !part("notes").hidden;
    table.update();
  };
  for (const sign of marks) {
    sign.onclick = () => {
      const mark = table.tree.nodes[table.cursor].mark === sign.textContent ? null : sign.textContent;
      attempt(() => table.change({ edit: { mark } }));
    };
  }
  field.oninput = () => {
    table.comment(commented, field.value);
    if (field.value.trim() || !before?.state.tree.nodes[commented]?.comment) return;
    table.lost = { ...before, words: "The comment is deleted.", kind: "study", isOfThisGame: true };
    table.overtakeLoss();
    table.update();
  };
  table.addEventListener("seat", () => field.blur());
  field.onblur = () => queueMicrotask(() => table.update());
  button("promote").onclick = () =>
    attempt(() => table.change(() => (isOnMainLine(table.view, table.cursor) ? null : { edit: "promote" })));
  button("delete").onclick = () => {
    const lost = `${table.position.move?.name} is deleted, with all that follows it.`;
    attempt(() => table.change({ edit: "delete" }, { lost }));
  };
}

/** @param {Table} table */
export function writeComment(table) {
  part("notes").hidden = false;
  table.update();
  field.focus();
}

/** @param {Table} table */
export function drawNotes(table) {
  const { tree, cursor, view, position } = table;
  const node = tree.nodes[cursor];
  button("annotate").ariaPressed = String(!part("notes").hidden);
  part("table").classList.toggle("annotating", !part("notes").hidden);
  for (const mark of marks)
    Object.assign(mark, { disabled: cursor === 0, ariaPressed: String(mark.textContent === node.mark) });
  button("promote").disabled = isOnMainLine(view, cursor);
  button("delete").disabled = cursor === 0;
  if (document.activeElement === field || !isAnother(node)) return;
  commented = cursor;
  before = table.snapshot;
  field.value = node.comment ?? "";
  field.placeholder = position.move ? `A comment on ${position.move.name}` : "A comment on the game";
}
