// A server and a Chromium for one test file, and a tab that is used as a player uses it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const repository = resolve(import.meta.dirname, "../..");

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  assert.ok(found, "install Chromium, or give its path in CHROMIUM");
  return found;
}

export function startBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

export async function startServer(...options) {
  const binary = join(process.env.CROWNHEAD_BIN ?? join(repository, "target/debug"), "crownhead-play");
  const port = options.includes("--port") ? [] : ["--port", "0"];
  const command = ["web", ...options, ...port, "--no-open", "--seed", "1", "--time", "20ms"];
  const child = spawn(binary, command, { stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  assert.match(String(address), /^http:/, "crownhead-play web did not start");
  return { address, stop: () => (child.kill(), exit) };
}

export class Tab {
  /** Script errors, breaches of the page's policy, and requests to any other address. */
  faults = [];

  /** Opens the page. Nothing moves and nothing is analysed unless the options ask for it. */
  static async open(context, address, { analysis = false, motion = false, fakesTime = false } = {}) {
    const tab = new Tab();
    const page = (tab.page = await context.newPage());
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => tab.faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && tab.faults.push(message.text()));
    page.on("request", (request) => request.url().includes(address) || tab.faults.push(request.url()));
    await page.emulateMedia({ reducedMotion: motion ? "no-preference" : "reduce" });
    if (fakesTime) await page.clock.install();
    await page.goto(address);
    await page.locator("#board").waitFor();
    await page.locator("#analyse").setChecked(analysis);
    return tab;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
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
      else if (["fen", "move", "grace"].includes(name)) await field.fill(String(value));
      else await field.selectOption(value);
    }
    await this.button("Play").click();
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

  async awaitTurn() {
    await this.page.locator("#hint:enabled, #status.over").first().waitFor();
  }

  async awaitPlies(plies) {
    await this.page
      .locator("#moves button")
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
    return this.page.locator("#moves button").allTextContents();
  }

  marked(mark) {
    const names = (cells) =>
      cells.map((cell) => cell.dataset.square).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    return this.page.locator(`.square.${mark}`).evaluateAll(names);
  }

  /** What is drawn on each occupied square, as in `{ 4: "black king" }`. */
  pieces() {
    const drawn = (pieces) => Object.fromEntries(pieces.map(({ dataset }) => [dataset.on, dataset.piece]));
    return this.page.locator(".piece[data-on]").evaluateAll(drawn);
  }

  async load(contents) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Load").click();
    await (await chooser).setFiles({ name: "games.pdn", mimeType: "text/plain", buffer: Buffer.from(contents) });
  }

  async save() {
    const download = this.page.waitForEvent("download");
    await this.button("Save").click();
    return readFileSync(await (await download).path(), "utf8");
  }
}
