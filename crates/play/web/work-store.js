// Stores each tab's work in IndexedDB, where it outlives the tab.
//
// A tab writes only to a record of its own, and holds a Web Lock of that name for as long as it lives. A record whose
// lock is free was left by a tab that has closed, and any tab may take it over.

import { watchForChange } from "./dom.js";
import { forgetOldWork, oldWork } from "./migration.js";
import { ifAllowed, newId, ofThisTab } from "./storage.js";

/**
 * @import { NewState } from "./api.js"
 * @import { Sitting, Work } from "./storage.js"
 *
 * @typedef {object} StoredWork A tab's record. Its collection has the same key in a store of its own, as it seldom changes.
 * @property {string} id
 * @property {number} keptAt
 * @property {string | null} label The record's name in the list. A board on which nothing has been done is not listed.
 * @property {boolean} isUnsaved A record with unsaved work never expires. A game that the player has merely replaced
 *   does.
 * @property {NewState} state
 * @property {Sitting} sitting
 *
 * @typedef {{ id: string, release: () => void }} Claim
 */

const DATABASE = "crownhead.v3";
const [TABLES, COLLECTIONS] = ["tables", "collections"];
// A browser may give all the files of a disk one storage.
const TAB = `crownhead.v3.tab ${location.pathname}`;
/** Milliseconds that the page before a reload may take to let go of its lock. */
const LOCK_TIMEOUT = 3000;
/** Milliseconds after which a record is dropped, if it has nothing that is not saved. */
const EXPIRY = 30 * 24 * 3600 * 1000;

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => [TABLES, COLLECTIONS].forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

/**
 * Takes a record's lock. Gives null if another tab holds it, and undefined if locks are not available, as on a page
 * that comes over plain HTTP from another machine.
 * @param {string} id
 * @param {LockOptions} [options]
 * @returns {Promise<Claim | null | undefined>}
 */
const claim = (id, options = { ifAvailable: true }) =>
  new Promise((resolve) => {
    if (!navigator.locks) return resolve(undefined);
    const hold = (/** @type {Lock | null} */ lock) =>
      lock ? new Promise((done) => resolve({ id, release: () => done(null) })) : resolve(null);
    navigator.locks.request(id, options, hold).catch(() => resolve(options.signal?.aborted ? null : undefined));
  });

/** @type {(id: string) => Claim} */
const unlocked = (id) => ({ id, release() {} });

/** @param {string} id */
const claimNew = async (id = newId()) => (await claim(id)) ?? unlocked(id);

/** Fires `failure` when work could not be kept. */
export class WorkStore extends EventTarget {
  #database;
  #own;
  #pending = 0;
  #hasFailed = false;
  #isAnotherCollection = watchForChange();

  /**
   * @param {IDBDatabase | null} database
   * @param {Claim} own
   */
  constructor(database, own) {
    super();
    this.#database = database;
    this.#own = own;
    // A copy of this tab gets its `sessionStorage` too, but without the time at which the page left.
    addEventListener("pagehide", () => this.#mark(Date.now()));
    addEventListener("pageshow", () => this.#mark());
    this.#mark();
  }

  /** Opens the store, and reads this tab's work from before a reload. A duplicated tab gets a copy of its work. */
  static async open() {
    const database = await openDatabase().catch(() => null);
    /** @type {{ id: string, leftAt?: number } | null} */
    const mark = ofThisTab(TAB);
    const held =
      mark && (await claim(mark.id, mark.leftAt ? { signal: AbortSignal.timeout(LOCK_TIMEOUT) } : undefined));
    const own = held === undefined && mark?.leftAt ? unlocked(mark.id) : held;
    const workStore = new WorkStore(database, own ?? (await claimNew()));
    return { workStore, work: oldWork() ?? (mark && (await workStore.#read(mark.id, mark.leftAt).catch(() => null))) };
  }

  /** Whether every write has finished, and the last one succeeded. */
  get isUpToDate() {
    return this.#pending === 0 && !this.#hasFailed;
  }

  get hasFailed() {
    return this.#hasFailed;
  }

  /** @param {number} [leftAt] */
  #mark(leftAt) {
    ifAllowed(() => sessionStorage.setItem(TAB, JSON.stringify({ id: this.#own.id, leftAt })));
  }

  /** @param {IDBTransactionMode} mode */
  #stores(mode) {
    if (!this.#database) throw new Error("This browser does not let the page keep anything.");
    const transaction = this.#database.transaction([TABLES, COLLECTIONS], mode);
    return { transaction, tables: transaction.objectStore(TABLES), collections: transaction.objectStore(COLLECTIONS) };
  }

  /**
   * Makes a change in one transaction. That is committed at once, so that it is made even if the page is leaving.
   * @param {(stores: { tables: IDBObjectStore, collections: IDBObjectStore }) => void} change
   */
  #write(change) {
    return new Promise((resolve, reject) => {
      const { transaction, ...stores } = this.#stores("readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      change(stores);
      transaction.commit();
    });
  }

  /**
   * Reads a record. Its clock counts as stopped from the time that its page was closed.
   * @param {string} id
   * @returns {Promise<Work | null>}
   */
  async #read(id, leftAt = 0) {
    const { tables, collections } = this.#stores("readonly");
    const [kept, collection = null] = await Promise.all([resultOf(tables.get(id)), resultOf(collections.get(id))]);
    if (!kept) return null;
    const { state, sitting, keptAt } = kept;
    if (state.play) state.play.stopped_at ??= Math.max(keptAt, leftAt);
    return { state, sitting: { ...sitting, place: collection ? sitting.place : null }, collection };
  }

  /**
   * @param {Work} work
   * @param {string | null} label
   */
  async keep({ state, sitting, collection }, label) {
    const { id } = this.#own;
    const isUnsaved = Boolean(sitting.unsaved || collection?.unsaved);
    this.#pending++;
    try {
      await this.#write(({ tables, collections }) => {
        if (this.#isAnotherCollection(id, collection)) collections.put(collection, id);
        tables.put({ id, keptAt: Date.now(), label, isUnsaved, state, sitting }, id);
      });
      this.#hasFailed = false;
      forgetOldWork();
    } catch {
      this.#isAnotherCollection = watchForChange();
      if (!this.#hasFailed) this.dispatchEvent(new Event("failure"));
      this.#hasFailed = true;
    } finally {
      this.#pending--;
    }
  }

  /**
   * Keeps work in a record that no tab holds, and gives that record's id.
   * @param {Work} work
   * @param {string | null} label
   */
  async keepApart({ state, sitting, collection }, label) {
    const id = newId();
    await this.#write(({ tables, collections }) => {
      collections.put(collection, id);
      tables.put({ id, keptAt: Date.now(), label, isUnsaved: Boolean(collection), state, sitting }, id);
    });
    return id;
  }

  /** @param {Claim} own */
  #moveTo(own) {
    this.#own.release();
    this.#own = own;
    this.#mark();
  }

  /** Leaves this tab's record in the store, and goes on in a new one. */
  async putAway() {
    this.#moveTo(await claimNew());
  }

  /** What closed tabs have left, the latest first. */
  async left() {
    if (!this.#database) return [];
    /** @type {StoredWork[]} */
    const all = await resultOf(this.#stores("readonly").tables.getAll());
    const locks = await navigator.locks?.query().catch(() => null);
    const live = [this.#own.id, ...(locks?.held ?? []).map(({ name }) => name)];
    const left = all.filter(({ id }) => !live.includes(id));
    const expired = left.filter(({ isUnsaved, keptAt }) => !isUnsaved && keptAt < Date.now() - EXPIRY);
    for (const { id } of expired) await this.discard(id);
    return left.filter((kept) => kept.label && !expired.includes(kept)).sort((one, other) => other.keptAt - one.keptAt);
  }

  /**
   * Takes over a record, or a copy of it if another tab may have it. This tab's own record stays in the store.
   * @param {string} id
   * @param {(work: Work, adopt: () => void) => Promise<unknown>} use It calls `adopt` just before it shows the work.
   */
  async take(id, use) {
    const own = (await claim(id)) ?? (await claimNew());
    try {
      const work = await this.#read(id);
      if (work) await use(work, () => this.#moveTo(own));
    } finally {
      if (own !== this.#own) own.release();
    }
  }

  /** @param {string} id Nothing is done if another tab has taken it since it was listed. */
  async discard(id) {
    const own = await claim(id);
    if (own === null) return;
    const remove = this.#write(({ tables, collections }) => [tables, collections].forEach((store) => store.delete(id)));
    await remove.finally(own?.release);
  }
}
