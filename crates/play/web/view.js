// Draws the page from the state of the table.

import { tag } from "./api.js";
import { button, element, find, part, say, watchForChange } from "./dom.js";
import { drawScoresheet } from "./scoresheet.js";
import { drawStatus } from "./status.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Board } from "./board.js" */
/** @import { Table } from "./table.js" */
/** @import { Turn } from "./turn.js" */

const isAnotherGame = watchForChange();

/**
 * @param {Table} table
 * @param {Board} board
 * @param {Turn} turn
 * @param {Analysis} analysis
 */
export function draw(table, board, turn, analysis) {
  part("table").hidden = false;
  drawAbout(table);
  drawStatus(table, turn);
  drawButtons(table, turn);
  analysis.draw();
  drawScoresheet(table);
  drawBoard(table, board, turn);
  board.point(analysis.pointed ?? (table.isOpen ? table.hint : null));
}

/**
 * @param {Table} table
 * @param {Board} board
 * @param {Turn} turn
 */
function drawBoard({ game, sitting, replay, underway, isOpen }, board, { entry }) {
  const { pieces, to_move } = replay.positions[underway?.ply ?? sitting.cursor];
  const last = underway?.route ?? replay.moves[sitting.cursor - 1];
  const own = game.squares.filter((_, index) => isOpen && pieces[index].toLowerCase() === to_move[0]);
  // Where neither side has an end of its own, a1 starts at the bottom left for either player.
  const isUpright = !game.has_ends && sitting.humans[0] !== "white";
  board.setUp(game, sitting.isFlipped !== isUpright);
  board.place(pieces, underway?.route ?? entry.soFar);
  board.mark({
    last: last?.squares.filter((_, index, all) => index === 0 || index === all.length - 1) ?? [],
    emptied: last && !underway ? last.captured : [],
    own: [...own.map(({ name }) => name), ...entry.path],
    movable: entry.path.length > 1 ? entry.path.slice(-1) : entry.movable,
    forced: entry.mustCapture && entry.path.length === 0 ? entry.movable : [],
    selected: entry.path,
    target: entry.targets,
    beyond: entry.beyond,
    free: entry.free,
  });
}

/**
 * @param {Table} table
 * @param {Turn} turn
 */
function drawButtons(table, turn) {
  const { sitting, plies, result, isOpen, replay } = table;
  const { entry } = turn;
  const isPast = sitting.cursor < plies;
  // A review stops the watching, but the reply that a lone player may then be owed would call it off.
  const isAtRest = Boolean(result) || table.isHumansTurn || sitting.humans.length !== 1;
  const offered = {
    finish: entry.path.length > 1 && entry.whole && entry.targets.length > 0,
    pass: entry.path.length === 0 && entry.whole,
    arrange: sitting.touchAndMove && !result && !isPast && sitting.humans.length > 0,
    "play-on": isPast || (sitting.humans.length === 0 && !sitting.isWatching && !result),
  };
  const enabled = {
    arrange: isOpen && !sitting.touched && entry.path.length < 2,
    undo: table.undoesTo >= 0,
    hint: isOpen,
    resign: !result && sitting.humans.length > 0,
    watch: !result,
    review: plies > 0 && isAtRest && !table.isReviewing,
    first: sitting.cursor > 0,
    previous: sitting.cursor > 0,
    next: isPast,
    last: isPast,
  };
  for (const [id, isOffered] of Object.entries(offered)) button(id).hidden = !isOffered;
  for (const [id, isEnabled] of Object.entries(enabled)) button(id).disabled = !isEnabled;
  button("arrange").ariaPressed = String(turn.isArranging);
  button("watch").ariaPressed = String(sitting.isWatching && !result);
  const example = isOpen && replay.legal[0] ? `, such as ${replay.legal[0].name}` : "";
  find("typed", HTMLInputElement).placeholder = `Type a move${example}`;
}

/** @param {Table} table */
function drawAbout({ game, sitting, replay }) {
  find("fen-now", HTMLInputElement).value = replay.positions[sitting.cursor].fen;
  if (!isAnotherGame(game, sitting.sheet.tags)) return;
  part("table").classList.toggle("red", game.has_red_pieces);
  find("game", HTMLSelectElement).value = game.name;
  part("rules").replaceChildren(...game.rules.map((rule) => element("li", "", rule)));
  part("notice").hidden = !replay.training_command;
  say("training", replay.training_command);
  const rows = [...sitting.sheet.tags.filter(([name]) => tag(sitting.sheet, name)), ["Computer", replay.opponent]];
  part("tags").replaceChildren(...rows.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}
