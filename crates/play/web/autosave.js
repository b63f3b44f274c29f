// Storing the tab's work in the browser as it changes, and offering to reopen what closed tabs have left.

import { confirm } from "./confirm.js";
import { button, element, find, part, say, watchForChange } from "./dom.js";
import { attempt, report } from "./errors.js";
import { Refusal } from "./refusal.js";
import { pathTo, endFrom } from "./tree.js";

/** @import { Table } from "./table.js" */
/** @import { StoredWork, WorkStore } from "./work-store.js" */

/** Milliseconds between the writes that note how far a clock has run. */
const CLOCK_SAVE_INTERVAL = 2000;

const dialog = find("shelf", HTMLDialogElement);

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {Table} table */
function labelOf({ game, view, tree, sitting, collection: open }, collection = open) {
  if (collection) return `${collection.name}, ${counted(collection.games.length, "game")}`;
  const moves = pathTo(view, endFrom(view, 0)).length - 1;
  if (moves > 0) return `${game.title}, ${counted(Math.ceil(moves / 2), "move")}`;
  return tree.fen || sitting.unsaved ? `${game.title}, a position` : null;
}

/** @param {StoredWork} kept */
const when = ({ keptAt }) => new Date(keptAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export class Autosaver {
  #isAnother = watchForChange();
  #table;
  #workStore;

  /**
   * @param {Table} table
   * @param {WorkStore} workStore
   */
  constructor(table, workStore) {
    this.#table = table;
    this.#workStore = workStore;
    table.addEventListener("change", () => {
      const { tree, play, cursor, sitting, collection } = table;
      if (this.#isAnother(tree, play, cursor, JSON.stringify(sitting), collection)) this.#keep();
    });
    table.keepApart = (work) => {
      // A failure is not reported here, since storing the tab's own work has already reported one.
      const kept = workStore.keepApart(work, labelOf(table, work.collection)).catch(() => null);
      kept.then(() => attempt(() => this.#list()));
      return () =>
        attempt(async () => {
          const id = await kept;
          if (id) await workStore.discard(id);
          await this.#list();
        });
    };
    const noteTime = () => table.play?.turn_began && this.#keep();
    setInterval(noteTime, CLOCK_SAVE_INTERVAL);
    addEventListener("pagehide", noteTime);
    addEventListener("beforeunload", (event) => {
      if (table.hasUnsaved && !workStore.isUpToDate) event.preventDefault();
    });
    workStore.addEventListener("failure", () =>
      report(new Refusal("the browser's storage is full or forbidden, so save your work before you leave.")),
    );

    const withdraw = () => (part("offer").hidden = true);
    table.addEventListener("seat", withdraw);
    table.addEventListener("change", () => table.hasUnsaved && withdraw());
    button("decline").onclick = withdraw;
    button("kept").onclick = () => attempt(async () => (await this.#list()).length && dialog.showModal());
    // Another tab may have closed meanwhile.
    addEventListener("focus", () => attempt(() => this.#list()));
  }

  #keep() {
    const { view, sitting, collection } = this.#table;
    this.#workStore.keep({ state: view.state, sitting, collection }, labelOf(this.#table));
  }

  /** @param {boolean} isNewTab Only a tab that has no work of its own is offered the latest that was left. */
  async offer(isNewTab) {
    const [latest] = await this.#list();
    if (!latest || !isNewTab) return;
    say("offer-text", `Kept from ${when(latest)}: ${latest.label}.`);
    button("accept").onclick = () => attempt(() => this.#take(latest));
    part("offer").hidden = false;
  }

  async #list() {
    const left = await this.#workStore.left();
    button("kept").hidden = left.length === 0;
    part("shelved").replaceChildren(...left.map((kept) => this.#row(kept)));
    if (left.length === 0) dialog.close();
    return left;
  }

  /** @param {StoredWork} kept */
  #row(kept) {
    const details = element("small", "", `${when(kept)}${kept.isUnsaved ? " · not saved" : ""}`);
    const open = element("button", "", kept.label ?? "", details);
    open.onclick = () => attempt(() => this.#take(kept));
    const discard = element("button", "plain", "✕");
    discard.ariaLabel = discard.title = `Discard ${kept.label}`;
    discard.onclick = () => attempt(() => this.#discard(kept));
    return element("li", "", open, discard);
  }

  /** @param {StoredWork} kept */
  async #take({ id }) {
    dialog.close();
    part("offer").hidden = true;
    if (this.#table.hasUnsaved && this.#workStore.hasFailed) {
      throw new Refusal("the browser cannot keep what is on the board now: save that first.");
    }
    await this.#workStore.take(id, (work, adopt) => this.#table.resume(work, adopt));
    await this.#list();
  }

  /** @param {StoredWork} kept */
  async #discard({ id, label, isUnsaved }) {
    if (isUnsaved && !(await confirm(`${label}: this is not saved. Discard it?`, "Discard", "Keep"))) return;
    part("offer").hidden = true;
    await this.#workStore.discard(id);
    await this.#list();
  }
}
