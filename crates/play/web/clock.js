// The faces of the clocks: a time for each move and then a grace, or a time for the whole game.

import { attempt } from "./trouble.js";

/** @import { Side } from "./api.js" */
/** @import { Table } from "./table.js" */

/**
 * What a side's clock shows, if it has one. It goes by the time of day, so it runs on through a reload.
 * @param {Table} table
 * @param {Side | null} side
 */
export function timeLeft({ play, toMove, isHumansTurn, view }, side) {
  if (!play?.clock || !side) return null;
  const { clock, times_left, turn_began, humans, ending, end } = play;
  if (ending === "time" && side === view.positions[end].to_move) return { isGrace: true, seconds: 0 };
  const elapsed = side === toMove ? Math.max(0, Date.now() - (turn_began ?? Infinity)) / 1000 : 0;
  if ("game_seconds" in clock) {
    const own = (times_left?.[Number(side === "white")] ?? 0) / 1000 + clock.increment_seconds;
    return { isGrace: false, seconds: Math.max(0, Math.ceil(own - elapsed)) };
  }
  if (!humans.includes(side)) return null;
  const ordinary = clock.move_seconds - (isHumansTurn ? elapsed : 0);
  const isGrace = ordinary <= 0;
  return { isGrace, seconds: Math.max(0, Math.ceil(isGrace ? ordinary + clock.grace_seconds : ordinary)) };
}

/** @param {number} seconds */
export const dial = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Keeps the time shown true, and has the engine end the game when it is up.
 * @param {Table} table
 * @param {() => void} draw
 */
export function runClock(table, draw) {
  /** @type {unknown} The game that the engine has been asked about. */
  let asked = null;
  setInterval(() => {
    const left = timeLeft(table, table.toMove);
    if (left) draw();
    if (left?.seconds !== 0 || !table.isHumansTurn || table.isAwaitingMove || asked === table.play) return;
    asked = table.play;
    attempt(() => table.change({}));
  }, 200);
}
