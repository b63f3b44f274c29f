// Who plays, and how the game stands, in words.

import { other, tag } from "./api.js";
import { dial, timeLeft } from "./clock.js";
import { drawing, element, part, say } from "./dom.js";

/** @import { Game, Result, Side } from "./api.js" */
/** @import { Table } from "./table.js" */
/** @import { Turn } from "./turn.js" */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {Game} game
 * @param {Result} result
 */
export function resultText({ sides }, result) {
  return result === "draw" ? "A draw" : `${sides[result]} ${sides[result] === "Geese" ? "win" : "wins"}`;
}

/**
 * @param {Table} table
 * @param {Result} result
 */
function verdict({ game, sitting, replay }, result) {
  if (result === "draw") return replay.result === "draw" ? replay.ending : "A draw.";
  const how = { resignation: " by resignation", time: " on time: the game is forfeit", rules: "" };
  const isPraised = sitting.humans.join() === result && !sitting.isWatching && tag(sitting.sheet, result) === "Human";
  return `${resultText(game, result)}${how[sitting.ending ?? "rules"]}.${isPraised ? " Well played!" : ""}`;
}

/**
 * @param {Table} table
 * @param {Turn} turn
 */
function prompt(table, turn) {
  const { entry } = turn;
  const { humans, touched, isWatching } = table.sitting;
  const side = table.game.sides[table.toMove];
  if (table.isStalled) return "Crownhead could not move. Reload the page to go on.";
  if (isWatching) return `Crownhead plays itself. ${side} to move.`;
  if (humans.length === 0) return "Paused. Watch on, or play on from here.";
  if (!table.isHumansTurn) return "Crownhead is thinking…";
  if (entry.path.length > 1) return entry.whole ? "Jump on, or stop here." : "Jump on.";
  if (turn.isArranging) return "Only arranging: the next piece that you touch need not move.";
  if (touched) return `You have touched the piece on ${touched}, so move it.`;
  const last = table.replay.moves.at(-1);
  const rival = other(table.toMove);
  const who = tag(table.sitting.sheet, rival) === "Crownhead" ? "Crownhead" : table.game.sides[rival];
  const told = last && humans.length === 1 ? `${who} played ${last.name}.\n` : "";
  const duty = entry.mustCapture ? ": you must capture" : entry.whole ? ": you must pass" : "";
  return `${told}${humans.length === 1 ? "Your move" : `${side} to move`}${duty}.`;
}

/**
 * @param {Table} table
 * @param {Turn} turn
 */
export function drawStatus(table, turn) {
  const { result, remark, plies, sitting } = table;
  const isUrgent = Boolean(timeLeft(table)?.isGrace);
  const isPast = sitting.cursor < plies;
  const past = sitting.cursor ? `Looking back at ${table.replay.moves[sitting.cursor - 1].name}.` : "The start.";
  const standing = isPast ? past : result ? verdict(table, result) : prompt(table, turn);
  const warning = isUrgent ? "Time! Move now, or forfeit.\n" : "";
  say("status", warning + (table.isReviewing ? "Reviewing the game…" : remark || standing));
  part("status").className = isUrgent ? "urgent" : result && !isPast ? "over" : "";
  document.title = `${isUrgent ? "Time! · " : ""}${table.game.title} · Crownhead`;

  const near = sitting.isFlipped ? "black" : "white";
  drawPlayer(part("near"), table, near);
  drawPlayer(part("far"), table, other(near));
}

/**
 * @param {HTMLElement} strip
 * @param {Table} table
 * @param {Side} side
 */
function drawPlayer(strip, table, side) {
  const { game, sitting, replay } = table;
  const isHuman = sitting.humans.includes(side);
  const isToMove =
    !(table.result && sitting.cursor === table.plies) && replay.positions[sitting.cursor].to_move === side;
  const written = tag(sitting.sheet, side) ?? game.sides[side];
  const name = written !== "Human" ? written : sitting.humans.length === 1 && isHuman ? "You" : game.sides[side];
  const isRed = game.has_red_pieces && game.sides[side] === "White";
  const isComputer = !isHuman && written === "Crownhead";
  const details = [
    [name !== game.sides[side] && game.sides[side], isRed && "(red)"].filter(Boolean).join(" "),
    isComputer && capital(sitting.level),
    isComputer && replay.training_command && "baseline AI",
  ];
  strip.classList.toggle("to-move", isToMove);
  strip.replaceChildren(
    drawing(side === "black" && game.fox_squares.length ? "fox" : "man", side),
    element("strong", "", name),
    element("small", "", details.filter(Boolean).join(" · ")),
  );
  if (!sitting.clock || !isHuman) return;
  const isForfeit = sitting.ending === "time" && side === table.toMove;
  const left = isForfeit ? { isGrace: true, seconds: 0 } : side === table.toMove ? timeLeft(table) : null;
  const clock = element(
    "span",
    left?.isGrace ? "clock in-grace" : "clock",
    dial(left?.seconds ?? sitting.clock.move_seconds),
  );
  clock.role = "timer";
  strip.append(clock);
}
