// A tab that is used as a player uses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** Runs in the page, and records the next file that it downloads. */
function noteNextDownload() {
  const { createObjectURL } = URL;
  globalThis.downloaded = new Promise((resolve) => {
    URL.createObjectURL = (blob) => {
      URL.createObjectURL = createObjectURL;
      resolve(blob.text());
      return createObjectURL(blob);
    };
  });
}

/** Runs in the page. It stands between the page and its engine, in either form of the page. */
function tapEngine() {
  if (globalThis.engine) return;
  const engine = (globalThis.engine = { isAway: false, held: null, waiting: [] });
  const pass = (route, send) => {
    if (engine.isAway) throw new Error("Crownhead does not answer.");
    return route === engine.held ? new Promise((resolve) => engine.waiting.push(() => resolve(send()))) : send();
  };
  const { fetch } = globalThis;
  globalThis.fetch = async (address, options) => pass(address.replace("api/v1/", ""), () => fetch(address, options));
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    pass(message.parts[0], () => postMessage.call(this, message));
  };
}

export class Tab {
  /** Script errors, breaches of the page's policy, and requests to any other address. */
  faults = [];

  /** Opens the page. Nothing moves and nothing is analysed unless the options ask for it, or `analysis` is null. */
  static async open(context, address, { analysis = false, motion = false, fakesTime = false } = {}) {
    const tab = new Tab();
    const page = (tab.page = await context.newPage());
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => tab.faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && tab.faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.url().startsWith(address) || /^(data|blob):/.test(request.url());
      if (!isOwn) tab.faults.push(request.url());
    });
    page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : tab.faults.push(dialog.message()),
    );
    await page.emulateMedia({ reducedMotion: motion ? "no-preference" : "reduce" });
    if (fakesTime) await page.clock.install();
    await page.goto(address);
    await page.locator("#board").waitFor();
    // A game begins without its lines, and only a click records the choice.
    if (analysis !== null) for (const isOn of [true, analysis]) await page.locator("#analyse").setChecked(isOn);
    return tab;
  }

  /** Moves the page's time of day forward, until it is loaded again. */
  wait(seconds) {
    return this.page.evaluate((seconds) => {
      const { now } = Date;
      Date.now = () => now() + 1000 * seconds;
    }, seconds);
  }

  /** Makes every request to the engine fail, or lets them through again. */
  async setAway(isAway) {
    await this.page.evaluate(tapEngine);
    await this.page.evaluate((isAway) => (globalThis.engine.isAway = isAway), isAway);
  }

  /** Keeps the requests to a route from the engine, until the function that this gives is called. */
  async hold(route) {
    await this.page.evaluate(tapEngine);
    await this.page.evaluate((route) => (globalThis.engine.held = route), route);
    return () =>
      this.page.evaluate(() => {
        globalThis.engine.held = null;
        globalThis.engine.waiting.splice(0).forEach((send) => send());
      });
  }

  /** Ends once the page has done all that it has been asked to. */
  async settle() {
    await this.save();
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#board").waitFor();
  }

  text(where) {
    return this.page.locator(where).textContent();
  }

  /** The seconds on the clock of the `near` or the `far` player. */
  async seconds(seat) {
    const [minutes, seconds] = (await this.text(`#${seat} .clock`)).split(":").map(Number);
    return 60 * minutes + seconds;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  square(name) {
    return this.page.locator(`#board [data-square="${name}"]`);
  }

  /** Starts a game. The choices go by the names of the form's fields, in the order given. */
  async newGame(choices) {
    await this.choose(choices);
    await this.page.locator("#setting-up").waitFor({ state: "hidden" });
  }

  async choose(choices) {
    await this.button("New game").click();
    const start = choices.fen ? "fen" : "usual";
    for (const [name, value] of Object.entries({ start, ...choices })) {
      const field = this.page.locator(`#choices [name=${name}]`);
      if (typeof value === "boolean") await field.setChecked(value);
      else if (["fen", "move", "grace", "minutes", "increment"].includes(name)) await this.fill(field, value);
      else await field.selectOption(value);
    }
    await this.button("Play").click();
  }

  /** Fills a field. In Firefox, Playwright's own `fill` appends to what a number field holds. */
  async fill(field, value) {
    await field.evaluate((input) => (input.value = ""));
    await field.fill(String(value));
  }

  async centre(name) {
    const { x, y, width, height } = await this.square(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...squares) {
    for (const name of squares) await this.page.mouse.click(...(await this.centre(name)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down();
    await mouse.move(...(await this.centre(to)), { steps: 3 });
    await mouse.up();
  }

  /** Clicks each square of each move, as in `11-15 22-18 15x22`. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      await this.awaitTurn();
      const plies = (await this.moves()).length;
      await this.click(...move.split(/[-x]/));
      await this.awaitPlies(plies + 1);
    }
  }

  /** Makes the move that the board's marks offer first. */
  async playAnyMove() {
    const plies = (await this.moves()).length;
    const [first] = [...(await this.marked("movable")), ...(await this.marked("free"))];
    await this.click(first);
    for (let next; ([next] = await this.marked("target")).length;) await this.click(next);
    await this.awaitPlies(plies + 1);
  }

  /** Plays moves anywhere in the tree, without waiting for the list of moves to grow. */
  async explore(moves) {
    for (const move of moves.split(" ")) {
      await this.awaitTurn();
      await this.click(...move.split(/[-x]/));
      await this.says(move, "#moves [aria-current=true]");
    }
  }

  async type(move) {
    await this.awaitTurn();
    await this.page.getByLabel("Type a move").fill(move);
    await this.press("Enter Escape");
  }

  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  async awaitTurn() {
    await this.page.locator("#hint:enabled, #status.over").first().waitFor();
  }

  async awaitPlies(plies) {
    await this.page
      .locator("#moves > button")
      .nth(plies - 1)
      .waitFor({ state: "attached" });
  }

  async says(words, where = "#status") {
    await this.page
      .locator(where)
      .filter({ hasText: words })
      .waitFor()
      .catch(async () => {
        assert.fail(`${where} says "${await this.page.locator(where).allTextContents()}", not ${words}`);
      });
  }

  moves() {
    return this.page.locator("#moves > button").allTextContents();
  }

  marked(mark) {
    const names = (cells) =>
      cells.map((cell) => cell.dataset.square).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    return this.page.locator(`#board .square.${mark}`).evaluateAll(names);
  }

  /** What is drawn on each occupied square, as in `{ 4: "black king" }`. */
  pieces() {
    const drawn = (pieces) => Object.fromEntries(pieces.map(({ dataset }) => [dataset.on, dataset.piece]));
    return this.page.locator("#board .piece[data-on]").evaluateAll(drawn);
  }

  /** Playwright does not always hear of Firefox's file dialogs and downloads. */
  get #isFirefox() {
    return this.page.context().browser().browserType().name() === "firefox";
  }

  async load(contents) {
    const file = { name: "games.pdn", mimeType: "text/plain", buffer: Buffer.from(contents) };
    if (this.#isFirefox) return this.page.locator("#file").setInputFiles(file);
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Load").click();
    await (await chooser).setFiles(file);
  }

  /** The moves of the saved game, on one line. */
  async savedMoves() {
    return (await this.save()).split("\n\n")[1].replaceAll("\n", " ");
  }

  async save() {
    if (this.#isFirefox) {
      await this.page.evaluate(noteNextDownload);
      await this.button("Save").click();
      return this.page.evaluate(() => globalThis.downloaded);
    }
    const download = this.page.waitForEvent("download");
    await this.button("Save").click();
    return readFileSync(await (await download).path(), "utf8");
  }
}
