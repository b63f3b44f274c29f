// The engine's routes and the types of their JSON. Only the engine knows the rules of the game and of the clock.

import { ask } from "./transport.js";

/**
 * @typedef {"black" | "white"} Side
 * @typedef {Side | "draw"} Result
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string | null} aim
 * @property {string[]} rules
 * @property {number} files
 * @property {number} ranks
 * @property {{ name: string, file: number, rank: number }[]} squares
 * @property {Record<Side, string>} sides
 * @property {Side} first
 * @property {string} fen
 * @property {boolean} has_red_pieces
 * @property {boolean} has_ends Whether each side starts at an end of the board.
 * @property {boolean} has_kings
 * @property {boolean} lifts_at_once Whether a jumped piece leaves before the capture ends.
 * @property {Record<Side, string[]>} goals
 * @property {number[]} fox_squares
 *
 * @typedef {{ move_seconds: number, grace_seconds: number }} MoveTimes
 * @typedef {MoveTimes | { game_seconds: number, increment_seconds: number }} Times
 * @typedef {object} Catalog
 * @property {Game[]} games
 * @property {string} game
 * @property {{ name: string, description: string }[]} levels
 * @property {string} level
 * @property {MoveTimes} clock
 * @property {number} largest_request
 *
 * @typedef {{ game: string, fen: string | null, moves: string[] }} Scoresheet
 * @typedef {[string, string][]} Tags
 * @typedef {{ value: number, mark: string | null, better: string | null }} Verdict
 * @typedef {object} Node
 * @property {string} [move]
 * @property {number[]} branches
 * @property {string} [before] A comment that opens its variation.
 * @property {string} [mark]
 * @property {string[]} [glyphs]
 * @property {string} [comment]
 * @property {string[]} [unplayable] A file's variations that are not legal here.
 * @property {Verdict} [verdict]
 * @typedef {{ game: string, fen: string | null, result: Result | null, tags: Tags, is_problem?: boolean, nodes: Node[] }} Tree
 *
 * @typedef {object} Play The game that is being played in a tree.
 * @property {number} end The node of its current position.
 * @property {Side[]} humans
 * @property {boolean} is_watching
 * @property {boolean} is_practice Whether play began in a position of another game, whose main line stays as it is.
 * @property {string} level
 * @property {Times | null} clock
 * @property {boolean} touch_and_move
 * @property {number} drawn_plies The plies at the start that cannot be taken back.
 * @property {Result | null} result
 * @property {"resignation" | "time" | "agreement" | null} ending Why there is a result that the rules do not give.
 * @property {string | null} touched The square of the piece that must be moved.
 * @property {number | null} turn_began When the mover's clock began to run, if it runs.
 * @property {[number, number] | null} times_left Black's and White's milliseconds at `turn_began`, with any grace.
 * @property {number | null} clock_plies The plies that had been played at `turn_began`.
 * @property {number} [stopped_at] When the page stopped the clock.
 *
 * @typedef {{ tree: Tree, cursor: number, play: Play | null }} State
 * @typedef {{ tree?: Tree, sheet?: Scoresheet, cursor?: number, play?: Partial<Play> | null }} NewState
 * @typedef {"name_players" | "undo" | "resign" | "offer_draw" | { play: string }} Action
 * @typedef {"promote" | "delete" | { add: string } | { comment: string } | { mark: string | null }} Edit
 *
 * @typedef {{ squares: string[], captured: string[], crowned_after?: number }} Route
 * @typedef {Route & { name: string }} Move
 * @typedef {object} Position
 * @property {string} fen
 * @property {Side} to_move
 * @property {string} pieces
 * @property {[number, number]} [in_hand]
 * @property {number | null} parent
 * @property {Move | null} move
 *
 * @typedef {object} Choices What the mover can do in a position.
 * @property {Move[]} legal Each route of each legal move.
 * @property {Record<string, string>} rules By square, the rule that holds back a piece there.
 * @property {Result | null} result
 * @property {string | null} reason
 * @property {string[]} winning_row
 *
 * @typedef {object} Answer
 * @property {State} state
 * @property {Position[]} positions One for each node.
 * @property {Choices} turn What the mover can do at the cursor.
 * @property {boolean} can_undo
 * @property {number | null} thinking_milliseconds
 * @property {number | null} warning_milliseconds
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
 * @property {"win" | "draw" | "loss" | null} exact
 * @property {number | null} prior
 * @typedef {{ lines: Candidate[], depth: number, nodes: number, seconds: number }} Lines
 *
 * @typedef {{ pdn: string, tags: Tags, game: string | null, result: Result | null, has_moves?: boolean, error: string | null }} Entry
 * @typedef {{ games: Entry[], rest: string, game: string | null, is_utf8?: boolean }} GameFile
 * @typedef {{ pieces: string, to_move: Side, fen: string | null, fault: string | null }} Setup
 */

/** @type {() => Promise<Catalog>} */
export const catalog = () => ask("catalog");

/** @type {(start: Start) => Promise<{ sheet: Scoresheet, side: Side, wins_toss: boolean | null }>} */
export const start = (start) => ask("start", start);

/** @type {(request: { state: NewState, edit?: Edit, action?: Action, now?: number }) => Promise<Answer>} */
export const table = ({ now = Date.now(), ...request }) => ask("table", { now, ...request });

/** @type {(state: State, signal: AbortSignal) => Promise<Answer>} */
export const review = (state, signal) => ask("table/review", state, { signal });

/** @type {(tree: Tree) => Promise<{ pdn: string }>} */
export const writePdn = (tree) => ask("table/pdn", tree);

/** @type {(opening: { game: string | null, pdn: string, level: string }) => Promise<NewState>} */
export const open = (opening) => ask("table/open", opening);

/** @type {(sheet: Scoresheet) => Promise<Choices>} */
export const choices = (sheet) => ask("turn", sheet);

/** @type {(position: { game: string, fen?: string, pieces?: string, to_move?: string }) => Promise<Setup>} */
export const position = (position) => ask("position", position);

/** @type {(turn: { sheet: Scoresheet, level: string, milliseconds: number | null }, signal: AbortSignal) => Promise<Move>} */
export const move = (turn, signal) => ask("move", turn, { signal });

/**
 * @param {{ sheet: Scoresheet, lines: number, milliseconds: number }} search
 * @param {AbortSignal} signal
 * @param {(soFar: Lines) => void} onProgress
 * @returns {Promise<Lines>}
 */
export const lines = (search, signal, onProgress) => ask("lines", search, { signal, onProgress });

/** @type {(sheet: Scoresheet) => Promise<Verdict>} */
export const verdict = (sheet) => ask("verdict", sheet);

/** @type {(file: Blob, game?: string | null) => Promise<GameFile>} */
export const collection = (file, game) => ask(game ? `collection/${encodeURIComponent(game)}` : "collection", file);

/** @type {(holder: { tags: Tags }, name: string) => string | undefined} */
export const tag = ({ tags }, name) =>
  tags.find(([known, value]) => known.toLowerCase() === name.toLowerCase() && /[^?.\s]/.test(value))?.[1];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "black" ? "white" : "black");

/** @type {(catalog: Catalog, name: string) => Game} */
export const gameNamed = ({ games }, name) => games.find((game) => game.name === name) ?? games[0];
