// What is on the table: a tree of moves, the place shown in it, and any game that is being played there.
// The engine's session decides what each thing that is done leads to.

import * as api from "./api.js";
import { confirm } from "./question.js";
import { Refusal } from "./refusal.js";
import { keepCollection, keepTable } from "./storage.js";
import { endFrom, pathTo, sheetTo } from "./tree.js";
import { attempt, dismiss } from "./trouble.js";

/** @import { Action, Answer, Catalog, Choices, Edit, NewState, Play, Route } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Collection, Sitting, Unsaved } from "./storage.js" */

/** @typedef {{ route: Route, shown: Promise<void> }} ByHand A move that the board shows already. */

/**
 * @typedef {object} Lost What was just given up, and the table as it was before.
 * @property {string} words
 * @property {Answer} view
 * @property {Sitting} sitting
 * @property {Collection | null} collection
 * @property {boolean} [isOfThisGame]
 */

/** @type {(...changes: Unsaved[]) => Unsaved} */
const greater = (...changes) => (changes.includes("study") ? "study" : changes.includes("moves") ? "moves" : null);

/** Fires `change` whenever there is something new to draw, and `seat` before that for another game. */
export class Table extends EventTarget {
  /** A word to the player, until the next thing that they do. */
  remark = "";
  /** @type {{ from: number, route: Route } | null} A move that is still being shown. */
  underway = null;
  /** @type {Lost | null} */
  lost = null;
  /** A game that nobody chose does not replace the kept one, until it is played. */
  isStandIn = false;
  /** Whether a move that was made by hand has still to be taken. The clock waits for it. */
  isAwaitingMove = false;
  /** @type {Choices | null} At the cursor, once they are known. */
  choices;
  /** @type {Promise<unknown>} Each change begins from where the one before it ended. */
  #queue = Promise.resolve();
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

  /** Whose turn it is in that game, while it lasts. */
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

  /** Whether the board is ready for it. */
  get isOpen() {
    return this.takesMove && !this.underway;
  }

  /** The square of the piece that must move in the position shown. */
  get touched() {
    return this.isAtGame ? this.play?.touched : null;
  }

  /** The end of the line that stepping forward follows: the game's, while the cursor is on its way. */
  get lineEnd() {
    const isOnItsWay = this.play && !this.isAtGame && pathTo(this.view, this.play.end).includes(this.cursor);
    return isOnItsWay && this.play ? this.play.end : endFrom(this.view, this.cursor);
  }

  /** What a problem asks for, if the game is one: a position with a result, and no moves of its own. */
  get aim() {
    const { play, tree } = this;
    const [first] = tree.nodes[0].branches;
    const isProblem = play?.is_practice && play.drawn_plies === 0 && tree.fen && (!first || tree.nodes[first].before);
    return isProblem && [play.humans[0], "draw"].includes(tree.result ?? "") ? tree.result : null;
  }

  /** The collection, with what has been done to its game on the table. */
  get stowed() {
    const { collection, tree, play } = this;
    const { place, unsaved } = this.sitting;
    if (!collection || place === null || !unsaved) return collection;
    const entry = { ...collection.games[place], tree, play, tags: tree.tags, result: tree.result };
    return { ...collection, games: collection.games.with(place, entry), unsaved: greater(collection.unsaved, unsaved) };
  }

  /** @param {Partial<Sitting>} [changes] */
  update(changes) {
    this.sitting = { ...this.sitting, ...changes };
    if (!this.isStandIn) keepTable(this.view.state, this.sitting);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} remark */
  tell(remark) {
    this.remark = remark;
    this.update();
  }

  /** @param {Partial<Play>} changes Those that need no ruling. */
  amend(changes) {
    if (this.play) this.view.state.play = { ...this.play, ...changes };
    this.tell("");
  }

  /** @param {Collection | null} collection */
  hold(collection) {
    if (collection !== this.collection) keepCollection(collection);
    this.collection = collection;
  }

  /**
   * @template Value
   * @param {() => Promise<Value>} work
   */
  inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Puts another game on the table, unless that would lose study that the user wants to keep.
   * @param {NewState} state
   * @param {object} options
   * @param {(view: Answer) => Omit<Sitting, "unsaved">} options.sit
   * @param {Collection | null} [options.replacement] Another collection, or none, in place of the open one.
   * @param {Action} [options.action]
   * @param {string} [options.remark]
   * @param {AbortSignal} [options.signal]
   */
  seat(state, { sit, replacement, action, remark = "", signal }) {
    return this.inTurn(async () => {
      const view = await api.table({ state, action });
      signal?.throwIfAborted();
      const { sitting, collection } = this;
      // An attempt at a problem leaves the problem as it was.
      const isLoose = sitting.place === null || (this.aim && sitting.unsaved === "moves");
      const stowed = isLoose ? collection : this.stowed;
      const closed = replacement === undefined ? null : stowed;
      const atStake = greater(isLoose ? sitting.unsaved : null, closed?.unsaved ?? null);
      const what = closed?.unsaved ? closed.name : "The game on the board";
      const question = `${what} has variations or comments that are not saved. Go on without them?`;
      if (atStake === "study" && !(await confirm(question, "Discard", "Keep"))) return false;
      if (atStake) this.lost = { words: `${what} was not saved.`, view: this.view, sitting, collection };
      else if (this.lost) this.lost.isOfThisGame = false;
      this.hold(replacement === undefined ? stowed : replacement);
      this.sitting = { ...sit(view), unsaved: null };
      this.#lay(view, remark);
      return true;
    });
  }

  /** Brings back what was given up last. */
  restore() {
    return this.inTurn(async () => {
      if (!this.lost) return;
      const { view, sitting, collection, isOfThisGame } = this.lost;
      const turn_began = (isOfThisGame && this.play?.turn_began) || null;
      const play = view.state.play && { ...view.state.play, turn_began };
      const restored = await api.table({ state: { ...view.state, play } });
      this.lost = null;
      this.sitting = sitting;
      this.hold(collection);
      this.#lay(restored, "");
    });
  }

  /**
   * @param {Answer} view
   * @param {string} remark
   */
  #lay(view, remark) {
    Object.assign(this, { view, choices: view.turn, underway: null, isStandIn: false, isAwaitingMove: false });
    dismiss();
    this.dispatchEvent(new Event("seat"));
    this.tell(remark);
  }

  /**
   * Has the engine make a change to the tree or the game, and shows any move that this was.
   * @param {{ edit?: Edit, action?: Action, play?: Partial<Play>, now?: number }} request
   * @param {object} [options]
   * @param {number} [options.at] The node of an edit, if that is not the cursor.
   * @param {string} [options.lost] What it gives up, for the offer to restore that.
   * @param {(answer: Answer) => Promise<boolean>} [options.isWanted]
   * @param {ByHand} [options.byHand]
   * @param {AbortSignal} [options.signal] That of the computer, whose moves leave the user's remarks alone.
   */
  change({ play, ...request }, { at = this.cursor, lost, isWanted, byHand, signal } = {}) {
    const { length } = this.tree.nodes;
    return this.inTurn(async () => {
      signal?.throwIfAborted();
      const { view, sitting, collection } = this;
      // Nodes have been removed since, so `at` may be another's place by now.
      if (request.edit && this.tree.nodes.length < length) return;
      const cursor = request.edit ? at : this.cursor;
      const answer = await api.table({ ...request, state: { ...view.state, cursor, ...(play && { play }) } });
      signal?.throwIfAborted();
      if (isWanted && !(await isWanted(answer))) return;
      // What is given up in a row comes back together.
      const earlier = this.lost?.isOfThisGame ? this.lost : { view, sitting, collection, isOfThisGame: true };
      if (!signal) Object.assign(this, { remark: "", lost: lost ? { ...earlier, words: lost } : null });
      // A turn begins when it can be seen, however late the answer is.
      if (answer.state.play && request.now && !answer.state.play.result) answer.state.play.turn_began = Date.now();
      const isMove = answer.positions[answer.state.cursor].parent === cursor && this.cursor === cursor;
      this.underway = null;
      this.accept(answer, cursor, request.edit ? "study" : "moves");
      if (isMove) this.#show(byHand);
      else this.update();
    });
  }

  /**
   * @param {Answer} answer
   * @param {number} cursor That of the request. The user may have gone elsewhere since.
   * @param {Unsaved} kind
   */
  accept(answer, cursor, kind) {
    const { tree, choices } = this;
    const staysPut = this.cursor !== cursor && answer.state.tree.nodes.length >= tree.nodes.length;
    if (staysPut) answer.state.cursor = this.cursor;
    Object.assign(this, { view: answer, choices: staysPut ? choices : answer.turn, isStandIn: false });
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
    this.isAwaitingMove = this.isAtGame;
    this.underway = byHand ? { from: this.cursor, route: byHand.route } : null;
    this.update();
    try {
      await this.change(request, { byHand });
      this.isAwaitingMove = false;
      dismiss();
    } catch (error) {
      if (error instanceof Refusal) this.isAwaitingMove = false;
      this.underway = null;
      this.update();
      throw error;
    }
  }

  /**
   * Lets the move that leads to the cursor be seen.
   * @param {ByHand} [byHand]
   */
  async #show(byHand) {
    const { parent, move } = this.position;
    if (parent === null || !move) return;
    const underway = (this.underway = { from: parent, route: byHand?.route ?? move });
    this.update();
    await (byHand?.shown ?? this.#board.glide(underway.route));
    if (this.underway === underway) this.underway = null;
    this.update();
  }

  /** @param {number | null | undefined} node */
  goTo(node) {
    const { cursor, position } = this;
    if (node === null || node === undefined || node === cursor) return;
    this.view.state.cursor = node;
    Object.assign(this, { remark: "", underway: null, choices: null });
    attempt(() => this.#learnChoices());
    if (this.position.parent === cursor) return void this.#show();
    this.update();
    if (node === position.parent)
      this.#board.glide({ squares: position.move?.squares.toReversed() ?? [], captured: [] });
  }

  #learnChoices() {
    return this.inTurn(async () => {
      const { cursor } = this;
      if (this.choices) return;
      const choices = await api.choices(sheetTo(this.view, cursor));
      if (cursor !== this.cursor) return;
      this.choices = choices;
      this.update();
    });
  }
}
