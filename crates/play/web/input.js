// Input on the board: mouse, finger and keyboard are all turned into touches of squares.

/** @import { Board } from "./board.js" */
/** @import { Turn } from "./turn.js" */

/** Pixels that a pointer travels before a click becomes a drag. */
const DRAG_THRESHOLD = 5;
/** Milliseconds within which a second press belongs to a double click. */
const DOUBLE_CLICK = 600;

/** @param {EventTarget | null} target */
export const squareOf = (target) =>
  (target instanceof Element && target.closest(".square")?.getAttribute("data-square")) || "";

/**
 * @param {Board} board
 * @param {Turn} turn
 */
export function followPointer(board, turn) {
  /** @type {{ square: string, start: PointerEvent, wasInHand: boolean, rest: string, piece: HTMLElement } | null} */
  let drag = null;
  /** @type {string | null} The square under a finger that may be about to scroll the page. */
  let tapped = null;

  /** @type {PointerEvent | null} The last press in a dialog, whose button may have stood over a piece. */
  let inDialog = null;
  document.addEventListener("pointerdown", (event) => {
    inDialog = event.target instanceof Element && event.target.closest("dialog") ? event : null;
  });
  const isEcho = (/** @type {PointerEvent} */ { x, y, timeStamp }) =>
    inDialog &&
    timeStamp - inDialog.timeStamp < DOUBLE_CLICK &&
    Math.hypot(x - inDialog.x, y - inDialog.y) <= DRAG_THRESHOLD;

  const release = () => {
    drag?.piece.style.setProperty("translate", drag.rest);
    drag?.piece.classList.remove("lifted");
    drag = tapped = null;
  };

  // A click must not take the arrow keys away from the move list.
  board.root.addEventListener("mousedown", (event) => event.preventDefault());

  board.root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || isEcho(event)) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const square = squareOf(event.target);
    const wasInHand = turn.inHand === square;
    if (event.pointerType === "touch" && !board.cell(square)?.classList.contains("own")) {
      tapped = square;
      return;
    }
    if (!wasInHand) turn.touch(square);
    const piece = board.piece(square);
    if (piece && turn.inHand === square) {
      drag = { square, start: event, wasInHand, piece, rest: piece.style.translate };
      board.root.setPointerCapture(event.pointerId);
    }
  });

  board.root.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const { piece, start } = drag;
    if (Math.hypot(event.x - start.x, event.y - start.y) > DRAG_THRESHOLD) piece.classList.add("lifted");
    if (!piece.classList.contains("lifted")) return;
    const { left, top } = board.root.getBoundingClientRect();
    piece.style.translate = `calc(${event.x - left}px - 50%) calc(${event.y - top}px - 50%)`;
  });

  board.root.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    if (tapped !== null) turn.touch(tapped);
    if (!drag) return release();
    const { square, wasInHand } = drag;
    const under = squareOf(document.elementFromPoint(event.x, event.y));
    release();
    if (turn.inHand !== square) return;
    if (under !== square) turn.drop(under);
    else if (wasInHand) turn.touch(square);
  });

  board.root.addEventListener("pointercancel", release);
}

/**
 * @param {Board} board
 * @param {Pick<Turn, "touch" | "inHand" | "putBack">} turn
 */
export function followKeys(board, turn) {
  const cells = () => [...board.root.querySelectorAll("div.square")].filter((cell) => cell instanceof HTMLElement);

  // The board is one stop for the Tab key, at the square that had the focus last.
  board.root.addEventListener("focusin", (event) => {
    for (const cell of cells()) cell.tabIndex = cell === event.target ? 0 : -1;
  });

  board.root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const all = cells();
    const at = all.findIndex((cell) => cell === event.target);
    const column = at % board.columns;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => column > 0 && all[at - 1].focus(),
      ArrowRight: () => column < board.columns - 1 && all[at + 1].focus(),
      ArrowUp: () => all[at - board.columns]?.focus(),
      ArrowDown: () => all[at + board.columns]?.focus(),
      Enter: () => turn.touch(squareOf(event.target)),
      " ": () => turn.touch(squareOf(event.target)),
      Escape: () => (turn.inHand ? turn.putBack() : all[at].blur()),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key]();
  });
}
