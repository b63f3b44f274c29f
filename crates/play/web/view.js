// Draws the page from the state of the table.

import { tag } from "./api.js";
import { isTurned } from "./board.js";
import { drawCollection } from "./collection.js";
import { button, element, find, keepingFocus, part, say, watchForChange } from "./dom.js";
import { drawNotes } from "./notes.js";
import { drawScoresheet } from "./scoresheet.js";
import { drawStatus } from "./status.js";

/**
 * @typedef {object} Parts
 * @property {import("./table.js").Table} table
 * @property {import("./board.js").Board} board
 * @property {import("./turn.js").Turn} turn
 * @property {import("./computer.js").Computer} computer
 * @property {import("./analysis.js").Analysis} analysis
 * @property {import("./review.js").Review} review
 * @property {import("./retry.js").Retry} retry
 */

const isAnotherGame = watchForChange();

/** @param {Parts} parts */
export function draw(parts) {
  const { table, board, analysis, review, retry } = parts;
  const drawAll = () => {
    part("table").hidden = false;
    retry.draw();
    part("table").classList.toggle("studying", !table.play || retry.isActive);
    review.draw();
    analysis.draw();
    drawAbout(parts);
    drawStatus(parts);
    drawButtons(parts);
    drawCollection(table);
    drawScoresheet(table);
    drawNotes(table);
    drawBoard(parts);
    board.point(analysis.arrows);
  };
  keepingFocus(drawAll, () => part("status"));
}

/** @param {Parts} parts */
function drawBoard({ table, board, turn: { entry } }) {
  const { game, sitting, view, underway, isOpen, play, choices } = table;
  const { pieces, to_move } = view.positions[underway?.from ?? table.cursor];
  const last = underway?.route ?? table.position.move;
  const own = game.squares.filter((_, index) => isOpen && pieces[index].toLowerCase() === to_move[0]);
  board.setUp(game, isTurned(game, sitting.isFlipped, play?.humans ?? []));
  board.root.ariaBusy = String(!choices || Boolean(underway));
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
    winning: underway ? [] : (choices?.winning_row ?? []),
  });
}

/** @param {Parts} parts */
function drawButtons({ table, turn, review, retry }) {
  const { play, view, cursor, choices, toMove, isAtGame, isOpen, lineEnd } = table;
  const { entry } = turn;
  const isPlaying = Boolean(toMove && play?.humans.length);
  const canGoOn = !choices?.result && !retry.isActive;
  const offered = {
    finish: entry.path.length > 1 && entry.whole && entry.targets.length > 0,
    pass: entry.path.length === 0 && entry.whole,
    arrange: play?.touch_and_move && isPlaying && isAtGame,
    "play-on": canGoOn && entry.path.length < 2 && !(isAtGame && toMove && (isPlaying || play?.is_watching)),
    back: toMove && !isAtGame && !retry.isActive && entry.path.length < 2,
  };
  const enabled = {
    arrange: isOpen && !table.touched && entry.path.length < 2,
    undo: view.can_undo,
    hint: isOpen,
    draw: isPlaying,
    resign: isPlaying,
    watch: play?.is_watching ? toMove || canGoOn : canGoOn && !(isAtGame && !toMove),
    review: lineEnd !== 0 && !review.isRunning,
    first: cursor !== 0,
    previous: cursor !== 0,
    next: cursor !== lineEnd,
    last: cursor !== lineEnd,
  };
  for (const [id, isOffered] of Object.entries(offered)) button(id).hidden = !isOffered;
  for (const [id, isEnabled] of Object.entries(enabled)) button(id).disabled = !isEnabled;
  button("arrange").ariaPressed = String(turn.isArranging);
  button("watch").ariaPressed = String(Boolean(play?.is_watching && toMove));
  const example = isOpen && choices ? `, such as ${choices.legal[0].name}` : "";
  find("typed", HTMLInputElement).placeholder = `Type a move${example}`;
  part("lost").hidden = !table.lost;
  say("lost-text", table.lost?.words);
}

/** @param {Parts} parts */
function drawAbout({ table: { game, tree, view, position, aim } }) {
  say("title", game.title);
  say("aim", !aim ? game.aim : `Problem: ${aim === "draw" ? "hold the draw" : `${game.sides[aim]} to win`}`);
  find("fen-now", HTMLInputElement).value = position.fen;
  if (!isAnotherGame(game, JSON.stringify(tree.tags))) return;
  document.body.classList.toggle("red", game.has_red_pieces);
  find("game", HTMLSelectElement).value = game.name;
  const hasGoals = Object.values(game.goals).flat().length > 0;
  const rules = [
    ...game.rules,
    ...(hasGoals ? ["Each side makes for the squares that are framed in its colour."] : []),
  ];
  part("rules").replaceChildren(...rules.map((rule) => element("li", "", rule)));
  part("notice").hidden = !view.training_command;
  say("training", view.training_command);
  const rows = [...tree.tags.filter(([name]) => tag(tree, name)), ["Computer", view.opponent]];
  part("tags").replaceChildren(...rows.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}
