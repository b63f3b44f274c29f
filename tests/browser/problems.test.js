// Solving problems, in each browser and each form of the page.

import assert from "node:assert/strict";

import { suiteEverywhere } from "./suite.js";

const test = await suiteEverywhere("english", []);

/** Black wins by 19-24, and loses both pieces by 23-27. */
const WIN = '[Event "Two to one"] [FEN "B:W32:B23,K19"] 1-0\n\n';
const DRAW = '[Event "Kings"] [FEN "B:WK32:BK1"] 1/2-1/2\n\n';

test("a failed attempt is no win in the list or the file, and the saved problem is still one", async (tab) => {
  await tab.load(WIN);
  await tab.says("Black to play and win");
  await tab.play("23-27");
  await tab.says("Not solved yet");
  assert.doesNotMatch(await tab.text("#moves"), /wins/);
  const saved = await tab.save();
  assert.match(saved, /\[Result "1-0"\][^]*\n\n\(\{Practice, as Black against Crownhead\} 1\. 23-27 32x16\) \*/);

  await tab.newGame({});
  await tab.load(saved);
  await tab.says(/^Black to play and win/);
  await tab.type("19-24");
  await tab.says("19-24", ".variation");
  assert.match((await tab.save()).replaceAll("\n", " "), / \(\{Pr[^(]*23-27 32x16\) \(\{Pr[^(]*19-24[^(]*\) \*/);
});

test("neither an early offer of a draw nor watching solves a problem", async (tab) => {
  await tab.load(DRAW);
  await tab.says("Black to play and draw");
  await tab.button("Draw").click();
  await tab.says(/declines[^]*Black to play and draw/);

  await tab.load('[FEN "B:W18:B15"] 1-0');
  await tab.says("Black to play and win");
  await tab.button("Watch").click();
  await tab.says(/Black wins.*Crownhead moved for you\.$/);
  await tab.button("Undo").click();
  await tab.says("Black to play and win");
  await tab.type("15x22");
  await tab.says("Solved!");
});

test("the task stays in view when the computer moves first", async (tab) => {
  await tab.load('[FEN "W:W32:BK1,K2,K3"] 1-0');
  await tab.says(/Crownhead played[^]*Black to play and win/);
  await tab.says("Problem: Black to win", "#aim");
});

test("problems are listed by their events and tasks, and a search finds a draw", async (tab) => {
  await tab.load(`${WIN}${DRAW}[Black "Ann"] 1. 11-15 1/2-1/2`);
  await tab.says(/^1Two to oneEnglish checkers · Black to win2Kings.*to play and draw3Ann – White/, "#file-games");
  await tab.page.getByLabel("Search").fill("draw");
  assert.deepEqual(await tab.page.locator("#file-games .number").allTextContents(), ["2", "3"]);
  await tab.press("Enter");
  await tab.says("Black to play and draw");
});
