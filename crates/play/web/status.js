// Who plays, and how the game stands, in words.

import { other, tag } from "./api.js";
import { formatClock, timeLeft } from "./clock.js";
import { capital, drawing, element, part, say } from "./dom.js";

/** @import { Game, Play, Result, Side } from "./api.js" */
/** @import { Table } from "./table.js" */
/** @import { Parts } from "./view.js" */

const ENDINGS = { resignation: " by resignation", time: " on time: the game is forfeit", agreement: " by agreement" };

/**
 * @param {Game} game
 * @param {Result} result
 */
export function resultText({ sides }, result) {
  return result === "draw" ? "A draw" : `${sides[result]} ${sides[result] === "Geese" ? "win" : "wins"}`;
}

/**
 * @param {Table} table
 * @param {Play} play
 * @param {Result} result
 */
function verdict(table, { humans, ending, is_practice }, result) {
  const reason = table.isAtGame && table.choices?.reason;
  const how = ending ? ENDINGS[ending] : reason ? `: ${reason}` : "";
  const isOwnWork = table.sitting.helpedAt === undefined;
  const hasWon = humans.join() === result && (is_practice || tag(table.tree, result) === "Human");
  const { aim } = table;
  const isReached = hasWon || result === aim;
  const ofProblem = !isReached ? " Not solved yet." : isOwnWork ? " Solved!" : " Crownhead moved for you.";
  const praise = aim ? ofProblem : hasWon && isOwnWork ? " Well played!" : "";
  return `${resultText(table.game, result)}${how}.${praise}`;
}

/**
 * @param {Parts} parts
 * @param {Play} play
 */
function prompt({ table, turn, computer }, { humans, touched, is_watching, is_practice, drawn_plies }) {
  const { game, position, tree, remark } = table;
  const side = game.sides[position.to_move];
  if (computer.isStalled) return "Crownhead could not move. It will when it can be reached.";
  if (is_watching) return `Crownhead plays itself. ${side} to move.`;
  if (humans.length === 0) return "Paused. Watch on, or play on from here.";
  if (!table.isHumansTurn) return "Crownhead is thinking…";
  if (turn.isArranging) return "Only arranging: the next piece that you touch need not move.";
  if (touched) return `You have touched the piece on ${touched}, so move it.`;
  const rival = other(position.to_move);
  const hasReplied = is_practice ? table.view.can_undo || drawn_plies === 0 : tag(tree, rival) === "Crownhead";
  const played = position.move && `${hasReplied ? "Crownhead" : game.sides[rival]} played ${position.move.name}.\n`;
  const told = humans.length === 1 && !remark ? (played ?? "") : "";
  const task = table.aim && `${side} to play and ${table.aim === "draw" ? "draw" : "win"}`;
  return `${told}${task ?? (humans.length === 1 ? "Your move" : `${side} to move`)}${obligation(turn, game)}.`;
}

/**
 * @param {Parts["turn"]} turn
 * @param {Game} game
 */
function obligation({ entry }, game) {
  if (entry.mustCapture) return ": you must capture";
  if (entry.whole) return ": you must pass";
  const isStepping = !game.has_ends && entry.movable.length > 0 && entry.free.length === 0;
  return isStepping ? ": all your men are placed, so step one" : "";
}

/** @param {Parts} parts */
function statusText(parts) {
  const { table, turn, review, analysis } = parts;
  const { play, choices, game, position } = table;
  const { entry } = turn;
  if (review.isRunning) return "Reviewing the game…";
  if (entry.path.length > 1) return entry.whole ? "Jump on, or stop here." : "Jump on.";
  if (analysis.hint !== undefined) return analysis.hint ? `Try ${analysis.hint.name}.` : "Looking for a good move…";
  if (play && table.isAtGame) return play.result ? verdict(table, play, play.result) : prompt(parts, play);
  if (choices?.result) return `${resultText(game, choices.result)}${choices.reason ? `: ${choices.reason}` : ""}.`;
  const where = position.move ? `After ${position.move.name}` : "The start";
  return `${where}: ${game.sides[position.to_move]} to move.`;
}

/** @param {Parts} parts */
export function drawStatus(parts) {
  const { table } = parts;
  const { play, isEndUnseen } = table;
  const isUrgent = table.isHumansTurn && Boolean(timeLeft(table, table.toMove)?.isLow);
  const unseenResult = isEndUnseen && play?.result && verdict(table, play, play.result);
  const lines = [isUrgent && "Time! Move now, or forfeit.", unseenResult, table.remark, statusText(parts)];
  say("status", lines.filter(Boolean).join("\n"));
  part("status").className = isUrgent ? "urgent" : (table.isAtGame || unseenResult) && play?.result ? "over" : "";
  document.title = `${isUrgent ? "Time! · " : ""}${table.game.title} · Crownhead`;

  const near = table.sitting.isFlipped ? "black" : "white";
  drawPlayer(part("near"), table, near);
  drawPlayer(part("far"), table, other(near));
}

/**
 * @param {HTMLElement} strip
 * @param {Table} table
 * @param {Side} side
 */
function drawPlayer(strip, table, side) {
  const { game, play, view, position } = table;
  const isHuman = play?.humans.includes(side);
  const isOver = table.choices?.result || (table.isAtGame && play?.result);
  const written = play?.is_practice ? (isHuman ? "Human" : "Crownhead") : (tag(table.tree, side) ?? game.sides[side]);
  const name = written !== "Human" ? written : play?.humans.length === 1 && isHuman ? "You" : game.sides[side];
  const isRed = game.has_red_pieces && game.sides[side] === "White";
  const isComputer = play && !isHuman && written === "Crownhead";
  const inHand = position.in_hand?.[Number(side === "white")];
  const details = [
    [name !== game.sides[side] && game.sides[side], isRed && "(red)"].filter(Boolean).join(" "),
    inHand && `${inHand} in hand`,
    isComputer && capital(play.level),
    isComputer && view.training_command && "baseline AI",
  ];
  strip.classList.toggle("to-move", !isOver && position.to_move === side);
  strip.replaceChildren(
    drawing(side === "black" && game.fox_squares.length ? "fox" : "man", side),
    element("strong", "", name),
    element("small", "", details.filter(Boolean).join(" · ")),
  );
  const left = timeLeft(table, side);
  if (!left) return;
  const clock = element("span", left.isLow ? "clock low" : "clock", formatClock(left.seconds));
  clock.role = "timer";
  strip.append(clock);
}
