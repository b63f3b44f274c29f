// The tournament clock: a time for each move, then a grace, and then the game is forfeit.

/** @import { Table } from "./table.js" */

/**
 * What the player to move has left, if a clock runs. It goes by the time of day, so it runs on
 * through a reload.
 * @param {Table} table
 */
export function timeLeft(table) {
  const { clock, turnBegan } = table.sitting;
  if (!clock || !table.isHumansTurn) return null;
  const ordinary = clock.move_seconds - Math.max(0, Date.now() - turnBegan) / 1000;
  const isGrace = ordinary <= 0;
  return { isGrace, seconds: Math.max(0, Math.ceil(isGrace ? ordinary + clock.grace_seconds : ordinary)) };
}

/** @param {number} seconds */
export const dial = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Keeps the time shown true, and ends the game when it is up.
 * @param {Table} table
 * @param {() => void} draw
 */
export function runClock(table, draw) {
  setInterval(() => {
    const left = timeLeft(table);
    if (left?.seconds === 0 && !table.underway) table.end(table.toMove, "time");
    else if (left) draw();
  }, 200);
}
