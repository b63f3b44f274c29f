// What the board shows and says, in each browser and each form of the page.

import assert from "node:assert/strict";

import { suiteEverywhere } from "./suite.js";

const test = await suiteEverywhere("english", ["fox-and-geese", "pyramids", "breakthrough", "goban"]);

/** Runs in the page. The contrast between a goal's square and the better of its frame's two colours. */
function goalContrasts(goals) {
  const luminance = (colour) => {
    const linear = (byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return goals.map((goal) => {
    const { borderTopColor, boxShadow } = getComputedStyle(goal);
    const square = luminance(getComputedStyle(goal.parentElement).backgroundColor);
    return Math.max(...[borderTopColor, boxShadow].map(luminance).flatMap((own) => [own / square, square / own]));
  });
}

/** Runs in the page. Those of the elements that are not wholly in the window, or that something covers. */
function outOfView(selector) {
  // The clocks are drawn anew as they run, so they are found and measured in one step.
  const elements = [...document.querySelectorAll(selector)];
  const isInView = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const fits = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && bottom > top;
    return fits && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  };
  return elements.filter((element) => !isInView(element)).map(({ id }) => id);
}

test(
  "a game's best moves wait until they are asked for, and a file's do not",
  async (tab) => {
    const lines = tab.page.locator("#opinion");
    assert.ok(await lines.isHidden());
    await tab.page.getByLabel("Chances and lines").check();
    await tab.reload();
    assert.ok(await lines.isVisible());
    await tab.newGame({});
    assert.ok(await lines.isHidden());
    await tab.load("1. 11-15 22-18 1-0");
    await lines.waitFor();
    await tab.button("Play on from here").click();
    await lines.waitFor({ state: "hidden" });
  },
  { analysis: null },
);

test("goals are drawn clearly and explained, and Goban says when stepping begins", async (tab) => {
  for (const [game, count] of Object.entries({ "fox-and-geese": 4, pyramids: 20, breakthrough: 10 })) {
    await tab.newGame({ game, seat: "both" });
    const contrasts = await tab.page.locator("#board .goal").evaluateAll(goalContrasts);
    assert.equal(contrasts.filter((contrast) => contrast >= 3).length, count, game);
    await tab.says("framed in its colour", "#rules");
  }
  const fen = "B:Wa8,b8,c8,d8,a6,b6,c6,d6,f8,g8,f6,g6:Ba1,b1,c1,d1,a3,b3,c3,d3,f1,g1,f3,g3";
  await tab.newGame({ game: "goban", fen });
  await tab.says("Black to move: all your men are placed, so step one");
});

test("a phone shows the game's name and aim, the status and the tools, and nothing covers them", async (tab) => {
  const isInView = async (names) => {
    await tab.page.evaluate(() => scrollTo(0, 0));
    const always = "#title, #aim, #new-game, #board, #status, #review, #save";
    assert.deepEqual(await tab.page.evaluate(outOfView, `${always}, ${names}`), []);
  };
  for (const size of [
    { width: 390, height: 660 },
    { width: 360, height: 640 },
  ]) {
    await tab.page.setViewportSize(size);
    await tab.newGame({ seat: "both", timed: "game" });
    await tab.says("English checkersTake or block every piece", "#heading");
    await isInView(".clock, #annotate");
    await tab.type("11-15");
    await tab.button("Undo").click();
    await tab.says("taken back", "#lost");
    await isInView(".clock, #restore");

    await tab.load("1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-8 25-22 1-0");
    await tab.awaitPlies(8);
    await isInView("#annotate, #moves > button:nth-of-type(4)");
    await tab.button("Dismiss").click();
    await tab.button("Annotate").click();
    await isInView("#marks, #delete, #comment, #moves > button");
    await tab.button("Annotate").click();
  }
  await tab.page.setViewportSize({ width: 1280, height: 640 });
  await tab.button("Annotate").click();
  const [list, row] = await Promise.all(
    ["#moves", "#moves > button"].map((it) => tab.page.locator(it).first().boundingBox()),
  );
  assert.ok(list.height >= 6 * row.height);
});

test("a double click on Undo, Draw or Promote raises no error", async (tab) => {
  const clickTwice = async (name) => {
    await tab.page.locator(`#${name}:enabled`).evaluate((button) => [button.click(), button.click()]);
    await tab.settle();
    assert.ok(await tab.page.locator("#trouble").isHidden(), name);
  };
  await tab.newGame({ fen: "B:W32:B1-12" });
  await tab.play("11-15");
  await tab.says("Crownhead played");
  await clickTwice("undo");
  await clickTwice("draw");
  await tab.says("A draw by agreement");
  await tab.load("1. 11-15 (1. 9-13) *");
  await tab.button("1. 9-13").click();
  await clickTwice("promote");
  assert.deepEqual(await tab.moves(), ["9-13"]);
});

test("a typed square, or a move that its piece cannot make, binds as a touch does", async (tab) => {
  for (const touch of ["11", "11-18"]) {
    await tab.newGame({ seat: "both", touchAndMove: true });
    await tab.type(touch);
    await tab.says("You have touched the piece on 11");
    await tab.type("9-13");
    await tab.says("you touched the piece on 11, so you must move it");
    await tab.type("16");
    await tab.says("11-16", "#moves");
  }
});

test("a hint stays as it is while the lines change", async (tab) => {
  await tab.load("1. 11-15 22-18 1-0");
  await tab.says("Game 1 of 1", "#games");
  const release = await tab.hold("lines");
  await tab.button("Hint").click();
  await tab.says("Looking for a good move");
  await release();
  await tab.says("Try ");
  await tab.page.locator("#status").evaluate((status) => {
    globalThis.changes = 0;
    new MutationObserver(() => globalThis.changes++).observe(status, { childList: true, characterData: true });
  });
  await tab.page.getByLabel("Chances and lines").check();
  await tab.says(/depth \d\d/, "#depth");
  assert.equal(await tab.page.evaluate(() => globalThis.changes), 0);
});

test("the editor refuses a side with no piece, and takes Enter", async (tab) => {
  await tab.button("Set up").click();
  await tab.button("Clear").click();
  await tab.says("Black has no piece", "#fault");
  assert.ok(await tab.button("Study it").isDisabled());
  await tab.page.locator("#edited-fen").fill("W:W30:B1");
  await tab.press("Enter");
  await tab.says("The start: White to move");
  assert.ok(await tab.page.locator("#editing").isHidden());
});

test("where two captures have one end, the piece stays in hand and the player is asked the way", async (tab) => {
  await tab.newGame({ seat: "both", fen: "B:W6,7,14,15,32:B2" });
  await tab.click("2", "18");
  await tab.says(/More than one way leads to 18: go by (9 or 11|11 or 9)/);
  await tab.click("9", "18");
  await tab.awaitPlies(1);
  assert.deepEqual(Object.keys(await tab.pieces()), ["7", "15", "18", "32"]);
});

test("a browser that runs no script is told that an iPhone needs a host", async (tab) => {
  assert.match(await tab.text("noscript"), /iPhone or iPad.*web host/);
});
