// The page's state, called the table: a tree of moves, the node that is shown (the cursor), and any game in progress.
// Every change is sent to the engine, which answers with the new state.

import * as api from "./api.js";
import { stopped, withClockOf } from "./clock.js";
import { confirm } from "./confirm.js";
import { dismiss, attemptUntilDone } from "./errors.js";
import { withRestored } from "./merge.js";
import { Refusal } from "./refusal.js";
import { endFrom, pathTo, sheetTo, withComment } from "./tree.js";

/** @import { Action, Answer, Catalog, Choices, Edit, NewState, Play, Route, State } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Collection, Sitting, Unsaved, Work } from "./storage.js" */

/** @typedef {{ route: Route, shown: Promise<void> }} ByHand A move that the board shows already. */
/** @typedef {{ edit?: Edit, action?: Action, play?: Partial<Play>, now?: number }} Request */

/** @typedef {{ state: State, sitting: Sitting, collection: Collection | null, saves: number }} Snapshot */

/**
 * @typedef {object} Loss
 * @property {string} words
 * @property {Unsaved} [kind] The kind of change, unless the whole game was replaced.
 * @property {boolean} [isOfThisGame]
 * @property {boolean} [isOvertaken] Whether the table has gained something since, which restoring has to keep.
 * @property {() => void} [onRestored]
 * @typedef {Snapshot & Loss} Lost What was just discarded, and the table as it was before, for Restore.
 */

/**
 * @typedef {object} Seating
 * @property {(view: Answer) => Omit<Sitting, "unsaved"> & Partial<Sitting>} sit
 * @property {Collection | null} [replacement] Another collection, or none, in place of the open one.
 * @property {Action} [action]
 * @property {string} [remark]
 * @property {AbortSignal} [signal]
 */

/** @type {(...changes: (Unsaved | undefined)[]) => Unsaved} */
const greater = (...changes) => (changes.includes("study") ? "study" : changes.includes("moves") ? "moves" : null);

/**
 * Fires `change` whenever there is something new to draw, and `seat` before that when the whole table is replaced.
 * The `detail` of `seat` tells whether the new table has a different game.
 */
export class Table extends EventTarget {
  /** A message to the player, which is shown until their next action. */
  remark = "";
  /** @type {{ from: number, route: Route } | null} A move that is still being shown. */
  underway = null;
  /** @type {Lost | null} */
  lost = null;
  /** How often a file has been saved. */
  saves = 0;
  /** Whether the game has ended while the player was looking elsewhere. */
  isEndUnseen = false;
  /** @type {(work: Work) => () => void} Stores work that is being replaced, and returns a function that discards it. */
  keepApart = () => () => {};
  /** @type {Choices | null} What the mover can do at the cursor, once the engine has said. */
  choices;
  /** @type {Promise<unknown>} Each change begins from where the one before it ended. */
  #queue = Promise.resolve();
  /** @type {Map<number, string>} By node, the comments typed since the engine was last sent the tree. */
  #typed = new Map();
  #gliding = Promise.resolve();
  #board;

  /**
   * @param {Catalog} catalog
   * @param {Board} board
   * @param {{ view: Answer, sitting: Sitting, collection: Collection | null }} first
   */
  constructor(catalog, board, { view, sitting, collection }) {
    super();
    this.catalog = catalog;
    this.#board = board;
    this.view = view;
    this.choices = view.turn;
    this.sitting = sitting;
    this.collection = collection;
  }

  get tree() {
    return this.view.state.tree;
  }

  get play() {
    return this.view.state.play;
  }

  get cursor() {
    return this.view.state.cursor;
  }

  get game() {
    return api.gameNamed(this.catalog, this.tree.game);
  }

  get position() {
    return this.view.positions[this.cursor];
  }

  /** Whether the position shown is that of the game that is being played. */
  get isAtGame() {
    return this.play?.end === this.cursor;
  }

  /** Whose turn it is in the game in progress, if there is one. */
  get toMove() {
    return this.play && !this.play.result ? this.view.positions[this.play.end].to_move : null;
  }

  get isHumansTurn() {
    return Boolean(this.toMove && !this.play?.is_watching && this.play?.humans.includes(this.toMove));
  }

  get isComputersTurn() {
    return Boolean(this.toMove && !this.isHumansTurn && (this.play?.is_watching || this.play?.humans.length));
  }

  /** Whether the user has a move in the position shown. */
  get takesMove() {
    return Boolean(this.choices?.legal.length) && (!this.isAtGame || this.isHumansTurn);
  }

  /** Whether the user has a move, and no earlier move is still being animated. */
  get isOpen() {
    return this.takesMove && !this.underway;
  }

  /** The square of the piece that must move in the position shown. */
  get touched() {
    return this.isAtGame ? this.play?.touched : null;
  }

  /** The end of the line that stepping forward follows: the line of the game in progress, if the cursor is on it. */
  get lineEnd() {
    const isOnItsWay = this.play && !this.isAtGame && pathTo(this.view, this.play.end).includes(this.cursor);
    return isOnItsWay && this.play ? this.play.end : endFrom(this.view, this.cursor);
  }

  /** The result that a problem asks for, while the player is trying to solve one. */
  get aim() {
    const { play, tree } = this;
    const isTrying = tree.is_problem && play?.drawn_plies === 0 && play.humans.length === 1;
    return isTrying && [play.humans[0], "draw"].includes(tree.result ?? "") ? tree.result : null;
  }

  /** The plies of the game that is being played. */
  get plies() {
    return pathTo(this.view, this.play?.end ?? 0).length - 1;
  }

  get hasUnsaved() {
    return Boolean(this.sitting.unsaved || this.collection?.unsaved);
  }

  /** The collection, with what has been done to its game on the table. */
  get updatedCollection() {
    const { collection, tree } = this;
    const { place, unsaved } = this.sitting;
    if (!collection || place === null || !(unsaved || collection.games[place].tree)) return collection;
    const { game, tags, result } = tree;
    const entry = { ...collection.games[place], tree, play: stopped(this.play), game, tags, result, error: null };
    return { ...collection, games: collection.games.with(place, entry), unsaved: greater(collection.unsaved, unsaved) };
  }

  /** @returns {Snapshot} */
  get snapshot() {
    const { view, sitting, collection, saves } = this;
    return { state: { ...view.state, play: stopped(this.play) }, sitting, collection, saves };
  }

  /** @param {Partial<Sitting>} [changes] */
  update(changes) {
    this.sitting = { ...this.sitting, ...changes };
    if (this.isAtGame) this.isEndUnseen = false;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} remark */
  tell(remark) {
    this.remark = remark;
    this.update();
  }

  /** @param {string} square The square of the piece that must now be moved. */
  bind(square) {
    if (this.play) this.view.state.play = { ...this.play, touched: square };
    this.tell("");
  }

  /** @param {number} at When a move was made, or when the engine could not be reached. */
  stopClock(at) {
    this.view.state.play = stopped(this.play, at);
  }

  /**
   * Sets a node's comment. That needs no rules, so it does not wait for the engine.
   * @param {number} at
   * @param {string} text
   */
  comment(at, text) {
    this.#typed.set(at, text);
    this.view.state.tree = withComment(this.tree, at, text);
    this.lost = null;
    this.update({ unsaved: "study" });
  }

  /**
   * Runs work once all the work that was queued before it has ended.
   * @template Value
   * @param {() => Promise<Value>} work
   */
  enqueue(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Puts another game on the table, unless that would lose study that the user wants to keep.
   * @param {NewState} state
   * @param {Seating} seating
   */
  seat(state, seating) {
    return this.enqueue(() => this.#seat(state, seating));
  }

  /** @type {(state: NewState, seating: Seating) => Promise<boolean>} */
  async #seat(state, { sit, replacement, action, remark = "", signal }) {
    const view = await api.table({ state, action });
    signal?.throwIfAborted();
    const { sitting, collection } = this;
    // An attempt at a problem leaves the problem as it was.
    const isLoose = sitting.place === null || (this.tree.is_problem && sitting.unsaved === "moves");
    const updatedCollection = isLoose ? collection : this.updatedCollection;
    const closed = replacement === undefined ? null : updatedCollection;
    const atStake = greater(isLoose ? sitting.unsaved : null, closed?.unsaved);
    const what = closed?.unsaved ? closed.name : "The game on the board";
    const question = `${what} has variations, comments or a review that are not saved. Go on without them?`;
    if (atStake === "study" && !(await confirm(question, "Discard", "Keep"))) return false;
    // The new game's clock has not run while the question was open.
    if (view.state.play?.turn_began) view.state.play.turn_began = Date.now();
    if (atStake) this.lost = { ...this.snapshot, words: `${what} was not saved.` };
    else if (this.lost) this.lost.isOfThisGame = false;
    if (this.lost && atStake === "moves" && !this.tree.is_problem) {
      const file = closed?.unsaved ? closed : null;
      const work = { state: this.lost.state, sitting: file ? sitting : { ...sitting, place: null }, collection: file };
      this.lost.onRestored = this.keepApart(work);
    }
    this.#replaceAll(
      view,
      { unsaved: null, ...sit(view) },
      replacement === undefined ? updatedCollection : replacement,
      { remark },
    );
    return true;
  }

  /**
   * Reopens stored work, in place of all that is on the table.
   * @param {Work} work
   * @param {() => void} onReady
   */
  resume({ state, sitting, collection }, onReady) {
    return this.enqueue(async () => {
      const view = await api.table({ state });
      onReady();
      this.lost = null;
      this.#replaceAll(view, sitting, collection);
    });
  }

  /** Brings back what was discarded last. */
  restore() {
    return this.enqueue(async () => {
      const { lost, collection, play } = this;
      if (!lost) return;
      // What was saved or put away since has the change that is now being taken back.
      const isOutdated = lost.saves !== this.saves || lost.collection !== collection;
      const sitting = { ...lost.sitting, unsaved: greater(lost.sitting.unsaved, isOutdated ? lost.kind : null) };
      if (lost.isOfThisGame && lost.isOvertaken) {
        const { cursor } = this;
        this.accept(await this.ask({}, { tree: withRestored(this.tree, lost.state.tree) }), cursor, "study");
      } else if (lost.isOfThisGame) {
        const view = await api.table({ state: withClockOf(lost.state, play) });
        this.#replaceAll(view, { ...sitting, place: this.sitting.place }, collection, { isAnotherGame: false });
      } else {
        const replacement = lost.collection && lost.collection.id !== collection?.id ? lost.collection : undefined;
        if (!(await this.#seat(lost.state, { sit: () => sitting, replacement }))) return;
      }
      lost.onRestored?.();
      if (this.lost === lost) this.lost = null;
      this.update();
    });
  }

  /**
   * Notes that the game has gone on, or been reviewed. Deleted study can still be restored, but an undone move cannot.
   */
  overtakeLoss() {
    const { lost } = this;
    if (lost?.isOfThisGame) this.lost = lost.kind === "study" ? { ...lost, isOvertaken: true } : null;
  }

  /**
   * @param {Answer} view
   * @param {Sitting} sitting
   * @param {Collection | null} collection
   */
  #replaceAll(view, sitting, collection, { remark = "", isAnotherGame = true } = {}) {
    Object.assign(this, { view, sitting, collection, remark, choices: view.turn, underway: null, isEndUnseen: false });
    dismiss();
    this.dispatchEvent(new CustomEvent("seat", { detail: isAnotherGame }));
    this.update();
  }

  /**
   * Has the engine make a change to the tree or the game, shows any move that this was, and tells whether it was made.
   * @param {Request | (() => Request | null)} wanted A function is called when the changes before this one have been
   *   made, and gives null if they have left nothing to do, as the first half of a double click may.
   * @param {object} [options]
   * @param {string} [options.lost] Words for what the change discards, which are shown beside Restore.
   * @param {(answer: Answer) => Promise<boolean>} [options.isWanted]
   * @param {ByHand} [options.byHand]
   * @param {boolean} [options.isUnasked] Whether the computer or the clock makes it, and not the user.
   * @param {AbortSignal} [options.signal]
   */
  change(wanted, { lost, isWanted, byHand, isUnasked, signal } = {}) {
    const [at, { length }] = [this.cursor, this.tree.nodes];
    return this.enqueue(async () => {
      signal?.throwIfAborted();
      const request = typeof wanted === "function" ? wanted() : wanted;
      // Nodes have been removed since, so `at` may be the index of another node by now.
      if (!request || (request.edit && this.tree.nodes.length < length)) return false;
      const { snapshot } = this;
      const cursor = request.edit ? at : this.cursor;
      const answer = await this.ask(request, { cursor });
      signal?.throwIfAborted();
      if (isWanted && !(await isWanted(answer))) return false;
      const { play, tree } = answer.state;
      const kind = request.edit || (play?.is_practice && !tree.is_problem) ? "study" : "moves";
      // Several losses in a row are restored together.
      const earlier = this.lost?.isOfThisGame ? this.lost : { ...snapshot, kind: null, isOfThisGame: true };
      if (!isUnasked) {
        const state = withClockOf(earlier.state, snapshot.state.play);
        this.remark = "";
        this.lost = lost ? { ...earlier, state, words: lost, kind: greater(earlier.kind, kind) } : null;
      } else if (play?.end !== this.play?.end || play?.result !== this.play?.result) {
        this.overtakeLoss();
      }
      // A turn begins when it can be seen, however late the answer is.
      if (play?.turn_began && request.now) play.turn_began = Date.now();
      const isMove = answer.positions[answer.state.cursor].parent === cursor && this.cursor === cursor;
      this.underway = null;
      this.accept(answer, cursor, kind);
      if (isMove) this.#show(byHand);
      else this.update();
      return true;
    });
  }

  /**
   * Sends the engine the table. Only work that is run by `enqueue` may do so, and it then has to `accept` the answer.
   * @param {Request} request
   * @param {Partial<State>} changes
   */
  ask({ play, ...request }, changes) {
    this.#typed.clear();
    return api.table({ ...request, state: { ...this.view.state, ...changes, ...(play && { play }) } });
  }

  /**
   * @param {Answer} answer
   * @param {number} cursor The cursor that the request had. The user may have gone elsewhere since.
   * @param {Unsaved} kind
   */
  accept(answer, cursor, kind) {
    const { tree, choices, toMove } = this;
    const { state } = answer;
    for (const [at, text] of this.#typed) {
      if (state.tree.nodes[at]?.move === tree.nodes[at].move) state.tree = withComment(state.tree, at, text);
    }
    const staysPut = this.cursor !== cursor && state.tree.nodes.length >= tree.nodes.length;
    if (staysPut) state.cursor = this.cursor;
    Object.assign(this, { view: answer, choices: staysPut ? choices : answer.turn });
    this.isEndUnseen = Boolean(this.play?.result && (toMove || this.isEndUnseen));
    if (JSON.stringify(tree) !== JSON.stringify(this.tree)) {
      this.sitting = { ...this.sitting, unsaved: greater(this.sitting.unsaved, kind) };
    }
  }

  /**
   * Makes the user's move: in the game if that is where the cursor stands, and otherwise in the tree.
   * @param {string} name
   * @param {{ byHand?: ByHand, now?: number }} [options] `now` is when they made it.
   */
  async move(name, { byHand, now = Date.now() } = {}) {
    const request = this.isAtGame ? { action: { play: name }, now } : { edit: { add: name } };
    if (this.isAtGame) this.stopClock(now);
    this.underway = byHand ? { from: this.cursor, route: byHand.route } : null;
    this.update();
    try {
      await this.change(request, { byHand });
      dismiss();
    } catch (error) {
      // The clock goes on as if the refused move had never stopped it.
      if (error instanceof Refusal && this.play) this.view.state.play = { ...this.play, stopped_at: undefined };
      this.underway = null;
      this.update();
      throw error;
    }
  }

  /**
   * Animates the move that leads to the cursor.
   * @param {ByHand} [byHand]
   */
  async #show(byHand) {
    const { parent, move } = this.position;
    if (parent === null || !move) return;
    const underway = (this.underway = { from: parent, route: byHand?.route ?? move });
    this.update();
    await (this.#gliding = byHand?.shown ?? this.#board.glide(underway.route));
    if (this.underway === underway) this.underway = null;
    this.update();
  }

  /** Resolves when the current move's animation has ended. */
  async whenShown() {
    // The piece begins to glide only once it has been drawn.
    await null;
    await this.#gliding;
  }

  /** @param {number | null | undefined} node */
  goTo(node) {
    const { cursor, position } = this;
    if (node === null || node === undefined || node === cursor) return;
    this.view.state.cursor = node;
    Object.assign(this, { remark: "", underway: null, choices: null });
    attemptUntilDone(() => this.#learnChoices());
    if (this.position.parent === cursor) return void this.#show();
    this.update();
    if (node === position.parent)
      this.#board.glide({ squares: position.move?.squares.toReversed() ?? [], captured: [] });
  }

  #learnChoices() {
    return this.enqueue(async () => {
      const { cursor } = this;
      if (this.choices) return;
      const choices = await api.choices(sheetTo(this.view, cursor));
      if (cursor !== this.cursor) return;
      this.choices = choices;
      this.update();
    });
  }
}
