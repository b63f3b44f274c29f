// What the page asks the server, which alone knows the rules.

/**
 * @typedef {"black" | "white"} Side
 * @typedef {Side | "draw"} Result
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string[]} rules
 * @property {number} files
 * @property {number} ranks
 * @property {{ name: string, file: number, rank: number }[]} squares
 * @property {Record<Side, string>} sides
 * @property {Side} first
 * @property {string} fen
 * @property {boolean} has_red_pieces
 * @property {boolean} has_ends Whether each side starts at an end of the board.
 * @property {number[]} fox_squares
 *
 * @typedef {{ move_seconds: number, grace_seconds: number }} Times
 * @typedef {object} Catalog
 * @property {Game[]} games
 * @property {string} game
 * @property {{ name: string, description: string }[]} levels
 * @property {string} level
 * @property {Times} clock
 * @property {number} largest_request
 *
 * @typedef {{ mark: string | null, comment: string | null, variation: string[] }} Note
 * @typedef {object} Scoresheet
 * @property {string} game
 * @property {string | null} fen
 * @property {string[]} moves
 * @property {Result | null} result
 * @property {[string, string][]} tags
 * @property {string | null} comment
 * @property {Record<number, Note>} notes
 *
 * @typedef {{ squares: string[], captured: string[] }} Route
 * @typedef {Route & { name: string }} Move
 * @typedef {{ fen: string, to_move: Side, pieces: string }} Position
 * @typedef {object} Replay
 * @property {Position[]} positions
 * @property {Move[]} moves
 * @property {Move[]} legal Each route of each legal move in the last position.
 * @property {Result | null} result
 * @property {string | null} ending A sentence on how the rules have ended the game.
 * @property {string} opponent
 * @property {string | null} training_command
 *
 * @typedef {object} Start
 * @property {string} game
 * @property {"first" | "second" | "toss"} [seat]
 * @property {string} [fen]
 * @property {boolean} [opening]
 * @property {number} [fox]
 * @property {string} [starts]
 *
 * @typedef {object} Candidate
 * @property {Move} move
 * @property {string[]} line
 * @property {number} value
 * @property {{ win: number, draw: number, loss: number } | null} wdl
 * @property {number | null} proven_plies
 *
 * @typedef {{ sheet: Scoresheet, values: number[] }} Review
 * @typedef {{ games: ({ sheet: Scoresheet } | { error: string })[], is_whole: boolean }} GameFile
 */

/** The server's answer to a request that it will not do. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {object} [body] A file goes as its bytes, anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function ask(route, body, signal) {
  const sent =
    body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/v1/${route}`, { signal, ...(body && { method: "POST", ...sent }) }).catch(
    (cause) => {
      throw new Error("Crownhead does not answer. Is crownhead-play web still running?", { cause });
    },
  );
  const answer = await response.json();
  // The server's own failure is no verdict on the request, which may be tried again.
  if (response.status >= 500) throw new Error(`Sorry, ${answer.error}`);
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** @type {() => Promise<Catalog>} */
export const catalog = () => ask("catalog");

/** @type {(start: Start) => Promise<{ sheet: Scoresheet, side: Side, wins_toss: boolean | null }>} */
export const start = (start) => ask("start", start);

/** @type {(sheet: Scoresheet | { game: string }, signal?: AbortSignal) => Promise<Replay>} */
export const replay = (sheet, signal) => ask("replay", sheet, signal);

/** @type {(turn: { sheet: Scoresheet, level: string, move_seconds?: number }, signal: AbortSignal) => Promise<Move>} */
export const move = (turn, signal) => ask("move", turn, signal);

/** @type {(sheet: Scoresheet, signal: AbortSignal) => Promise<{ candidates: Candidate[] }>} */
export const analysis = (sheet, signal) => ask("analysis", sheet, signal);

/** @type {(sheet: Scoresheet, signal: AbortSignal) => Promise<Review>} */
export const review = (sheet, signal) => ask("review", sheet, signal);

/** @type {(sheet: Scoresheet) => Promise<{ pdn: string }>} */
export const writePdn = (sheet) => ask("pdn/write", sheet);

/** @type {(file: Blob, game: string) => Promise<GameFile>} */
export const readPdn = (file, game) => ask(`pdn/read/${encodeURIComponent(game)}`, file);

/**
 * The game as it stood after so many plies.
 * @param {Scoresheet} sheet
 * @param {number} plies
 * @returns {Scoresheet}
 */
export function upTo(sheet, plies) {
  const notes = Object.fromEntries(Object.entries(sheet.notes).filter(([ply]) => Number(ply) < plies));
  const tags = sheet.tags.filter(([name]) => name !== "Termination");
  return { ...sheet, moves: sheet.moves.slice(0, plies), result: null, tags, notes };
}

/** @type {(sheet: Scoresheet, name: string) => string | undefined} */
export const tag = (sheet, name) =>
  sheet.tags.find(([known, value]) => known.toLowerCase() === name.toLowerCase() && /[^?.\s]/.test(value))?.[1];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "black" ? "white" : "black");

/** @type {(catalog: Catalog, name: string) => Game} */
export const gameNamed = ({ games }, name) => games.find((game) => game.name === name) ?? games[0];
