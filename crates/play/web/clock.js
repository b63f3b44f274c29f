// The clocks on the page. The engine keeps the time, and the page counts down from the engine's last answer.

import { attemptUntilDone, hasFailures } from "./errors.js";

/** @import { Play, Side, State } from "./api.js" */
/** @import { Table } from "./table.js" */

/** Milliseconds that the page may keep the clock stopped for a move, before the engine is asked to start it again. */
const MAX_STOP = 1500;

/**
 * The game with its clock stopped. The engine starts it again when it next sees the game.
 * @param {Play | null} play
 */
export const stopped = (play, at = Date.now()) =>
  play?.turn_began ? { ...play, stopped_at: play.stopped_at ?? at } : play;

/**
 * Gives an earlier state the clock of a later one. The engine adjusts the clock for the moves between them.
 * @type {(state: State, later: Play | null) => State}
 */
export function withClockOf(state, later) {
  if (!state.play || !later) return state;
  const { times_left, turn_began, clock_plies, stopped_at } = later;
  return { ...state, play: { ...state.play, times_left, turn_began, clock_plies, stopped_at } };
}

/**
 * What a side's clock shows, if there is a clock.
 * @param {Table} table
 * @param {Side | null} side
 */
export function timeLeft({ play, toMove, view }, side) {
  if (!play?.clock || !play.times_left || !side) return null;
  const { clock, times_left, turn_began, stopped_at = Date.now() } = play;
  const elapsed = side === toMove && turn_began ? Math.max(0, stopped_at - turn_began) : 0;
  const left = Math.max(0, times_left[Number(side === "white")] - elapsed);
  const isLow = left <= (view.warning_milliseconds ?? 0);
  const grace = !isLow && "grace_seconds" in clock ? clock.grace_seconds : 0;
  return { isLow, seconds: Math.ceil(left / 1000) - grace };
}

/** @param {number} seconds */
export const formatClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Whether the engine has to end the game, or to start a clock that was stopped for a move that never reached it.
 * @param {Table} table
 */
function needsRuling(table) {
  const { stopped_at } = table.play ?? {};
  if (stopped_at) return Date.now() > stopped_at + MAX_STOP && !hasFailures();
  return timeLeft(table, table.toMove)?.seconds === 0;
}

/**
 * Redraws the clocks as they run, and calls the engine when a side's time is up.
 * @param {Table} table
 * @param {() => void} draw
 */
export function runClock(table, draw) {
  let isAsking = false;
  table.addEventListener("seat", () => (isAsking = false));
  setInterval(() => {
    // Nobody can move while the engine cannot be reached.
    if (hasFailures()) table.stopClock(Date.now());
    if (table.play?.turn_began) draw();
    if (isAsking || !needsRuling(table)) return;
    isAsking = true;
    attemptUntilDone(async () => {
      await table.change(() => (needsRuling(table) ? {} : null), { isUnasked: true });
      isAsking = false;
    });
  }, 200);
}
