// Connect Four, a crate outside Crownhead, is trained and then played on the board that it was given.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { program, startServerOf } from "./harness.js";
import { suiteOf } from "./suite.js";

const folder = mkdtempSync(join(tmpdir(), "crownhead-"));
after(() => rmSync(folder, { recursive: true }));

const connectFour = program("connect-four");
const run = join(folder, "run");
const settings = ["network.hidden=128", "search.simulations=16", "progress.games=0", "progress.final_games=0"];
const changes = settings.flatMap((setting) => ["--set", setting]);
execFileSync(connectFour, ["train", "--games", "3000", "--seed", "1", "--out", run, ...changes], { stdio: "pipe" });

const test = await suiteOf(await startServerOf(connectFour, run));

test("the board has the game's shape, and offers its moves", async (tab) => {
  await tab.newGame({ seat: "both" });
  assert.equal(await tab.page.locator("#board [data-square]").count(), 42);
  assert.deepEqual(await tab.marked("free"), ["a1", "b1", "c1", "d1", "e1", "f1", "g1"]);
  const [a1, b2] = [await tab.centre("a1"), await tab.centre("b2")];
  const [rightward, upward] = [b2[0] - a1[0], a1[1] - b2[1]];
  assert.ok(rightward > 0 && Math.abs(rightward - upward) < 1, "a1 is at the bottom left, and cells are square");
  await tab.play("d1 d2 c1 c2 e1 e2 f1");
  await tab.says("White wins");
  assert.equal((await tab.pieces()).d2, "black man");
  assert.match(await tab.save(), /1\. d1 d2 2\. c1 c2/);
});

test("the trained model beats someone who always takes the first square", async (tab) => {
  await tab.newGame({ seat: "first", level: "master" });
  await tab.says(`the model ${run}`, "body");
  for (await tab.awaitTurn(); !(await tab.page.locator("#status.over").count()); await tab.awaitTurn()) {
    const plies = (await tab.moves()).length;
    await tab.click((await tab.marked("free"))[0]);
    await tab.awaitPlies(plies + 2);
  }
  await tab.says("Black wins");
});
