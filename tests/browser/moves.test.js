// Making moves, in every game and by every means.

import assert from "node:assert/strict";

import { suite } from "./suite.js";

const test = await suite();

const BOOKLET = [
  "english",
  "giveaway",
  "international",
  "brazilian",
  "gothic",
  "corner",
  "fox-and-geese",
  "pyramids",
  "goban",
  "tic-tac-toe",
];
const ON_SERVERS = ["international-giveaway", "breakthrough", "frysk"];
const ELSEWHERE = ["russian", "pool", "italian", "spanish", "czech", "canadian", "turkish", "frisian"];
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

test("a whole game has a multi-jump, a crowning and a winner", async (tab) => {
  await tab.newGame({ seat: "both" });
  await tab.play("9-14 21-17 14x21 24-19 5-9 23-18 10-15 19x10");
  await tab.says("Black to move: you must capture");
  await tab.click("7", "14");
  await tab.says("Jump on.");
  assert.deepEqual(await tab.marked("target"), ["23"]);
  assert.equal(await tab.page.locator(".piece.taken").getAttribute("data-on"), "10");
  assert.equal((await tab.moves()).length, 8);
  await tab.click("23");
  await tab.awaitPlies(9);

  await tab.play("27x18 6-10 18-15 10x19 26-23 19x26 30x23");
  assert.equal((await tab.pieces())[21], "black man");
  await tab.play("21x30 28-24");
  assert.equal((await tab.pieces())[30], "black king");
  await tab.play("30-26 29-25 26x19x28 22-18 12-16 25-22 11-15 18x11 8x15 31-27");
  await tab.play("9-14 27-23 28-24 22-18 15x22 23-18 14x23 32-27 23x32");
  await tab.says("Black wins: White has no piece left.");
  assert.equal(await tab.page.locator("#fen-now").inputValue(), "W:W:B1,2,3,4,16,22,K24,K32");
  assert.deepEqual(Object.keys(await tab.pieces()), ["1", "2", "3", "4", "16", "22", "24", "32"]);
});

test("a game against the computer is played to its end", async (tab) => {
  await tab.newGame({ level: "club" });
  for (await tab.awaitTurn(); !(await tab.page.locator("#status.over").count()); await tab.awaitTurn()) {
    await tab.playAnyMove();
  }
  await tab.says("White wins: Black");
  assert.match(await tab.save(), /\[White "Crownhead"\]\n\[Black "Human"\]\n\[Result "0-1"\]/);
});

test("each game shows its rules, takes moves, and answers them", async (tab) => {
  for (const game of [...BOOKLET, ...ON_SERVERS, ...ELSEWHERE]) {
    await tab.newGame({ game, level: "beginner" });
    assert.ok((await tab.page.locator("#rules li").count()) >= 2, game);
    for (const plies of BOOKLET.includes(game) ? [2, 4] : [2]) {
      const before = await tab.pieces();
      await tab.playAnyMove();
      await tab.awaitPlies(plies);
      await tab.awaitTurn();
      assert.notDeepEqual(await tab.pieces(), before, game);
    }
  }
});

test("legal moves, a forced capture and the last move are marked", async (tab) => {
  await tab.newGame({ seat: "both" });
  assert.deepEqual(await tab.marked("movable"), ["9", "10", "11", "12"]);
  await tab.click("11");
  assert.deepEqual(await tab.marked("target"), ["15", "16"]);
  await tab.click("15");
  await tab.awaitPlies(1);
  await tab.play("22-18");
  assert.deepEqual(await tab.marked("last"), ["18", "22"]);
  assert.deepEqual(await tab.marked("forced"), ["15"]);
  await tab.click("9");
  await tab.says("You must capture");
  assert.deepEqual(await tab.marked("target"), []);
});

test("a dragged piece moves, or goes back from a square that it cannot reach", async (tab) => {
  await tab.newGame({ seat: "both" });
  const start = await tab.pieces();
  await tab.drag("11", "19");
  assert.deepEqual(await tab.pieces(), start);
  await tab.drag("11", "15");
  await tab.awaitPlies(1);
  assert.deepEqual(await tab.moves(), ["11-15"]);
});

test("a king goes round a ring of men either way, or straight to the end of a capture", async (tab) => {
  for (const ring of ["7x14x23x16x7", "7x16x23x14x7"]) {
    await tab.newGame({ seat: "both", fen: "B:W10,11,18,19,32:BK7" });
    await tab.play(ring);
    assert.deepEqual(await tab.pieces(), { 7: "black king", 32: "white man" });
  }
  await tab.newGame({ fen: "B:W10,18,32:B7" });
  await tab.play("7x23");
  assert.deepEqual(await tab.marked("emptied"), ["10", "18"]);
});

test("a series of jumps in Pyramids may stop early, and a blocked side passes", async (tab) => {
  await tab.newGame({ game: "pyramids", seat: "both", fen: "B:W15,32:B1,6" });
  await tab.click("1", "10");
  await tab.says("Jump on, or stop here");
  await tab.button("Stop here").click();
  await tab.awaitPlies(1);
  assert.deepEqual(await tab.moves(), ["1-10"]);

  await tab.newGame({ fen: "B:W21:B29" });
  await tab.button("Pass").click();
  await tab.awaitPlies(1);
  assert.deepEqual(await tab.moves(), ["pass"]);
});

test(
  "the computer's multi-jump is animated through every landing",
  async (tab) => {
    await tab.page.evaluate(() => {
      const { animate } = Element.prototype;
      window.stops = [];
      Element.prototype.animate = function (frames, timing) {
        if (frames[0]?.translate) window.stops.push(frames.map(({ translate }) => translate));
        return animate.call(this, frames, timing);
      };
    });
    await tab.newGame({ seat: "second", fen: "B:W10,18,32:B7" });
    await tab.says("Crownhead played 7x23");
    await tab.awaitTurn();
    assert.deepEqual(await tab.page.evaluate(() => window.stops), [["400% 100%", "200% 300%", "400% 500%"]]);
    assert.deepEqual(await tab.pieces(), { 23: "black man", 32: "white man" });
  },
  { motion: true },
);

test("the keyboard alone plays, types a move and steps through the game", async (tab) => {
  await tab.newGame({ seat: "both" });
  await tab.press("b");
  const from = await tab.page.locator(".square:focus").getAttribute("data-square");
  assert.equal(from, "9");
  await tab.press("Enter ArrowUp ArrowLeft Enter");
  await tab.awaitPlies(1);
  await tab.awaitTurn();
  await tab.press("m");
  await tab.page.keyboard.type("22-15\n");
  await tab.says("the piece on 22 can only play");
  await tab.press("Backspace 8 Enter");
  await tab.awaitPlies(2);
  assert.deepEqual(await tab.moves(), ["9-14", "22-18"]);

  await tab.press("Escape ArrowLeft");
  assert.equal((await tab.pieces())[22], "white man");
  await tab.press("Home");
  assert.equal((await tab.pieces())[9], "black man");
  await tab.press("End u");
  await tab.says("White to move");
  assert.deepEqual(await tab.moves(), ["9-14"]);
});

test(
  "a phone shows the whole board and takes taps",
  async (tab) => {
    for (const game of ["canadian", "english"]) {
      await tab.newGame({ game, seat: "both" });
      const { x, y, width, height } = await tab.page.locator("#board").boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && width > 330 && y + height < 740 && Math.abs(width - height) < 1);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    await tab.square("11").tap();
    await tab.square("15").tap();
    await tab.awaitPlies(1);
    assert.deepEqual(await tab.moves(), ["11-15"]);
  },
  { device: PHONE },
);

test(
  "dark mode follows the system until the player chooses",
  async (tab) => {
    const isDark = () => tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
    assert.equal(await isDark(), true);
    await tab.page.locator("#theme").click();
    await tab.page.reload();
    await tab.awaitTurn();
    assert.equal(await isDark(), false);
  },
  { device: { colorScheme: "dark" } },
);

test("goals, men in hand and a winning row are shown", async (tab) => {
  const goals = (side) =>
    tab.page.locator(`#board .square:has(.goal.${side})`).evaluateAll((all) => all.map((it) => it.dataset.square));
  await tab.newGame({ game: "corner", seat: "both" });
  assert.deepEqual([await goals("black"), await goals("white")], [["29"], ["4"]]);
  await tab.newGame({ game: "pyramids" });
  assert.equal((await goals("black")).length, 10);
  await tab.newGame({ game: "goban", fen: "B:Wa8,b8,c8,d8:Ba1,b2,c3,d4" });
  await tab.says("8 in hand", "#near");
  await tab.play("e5");
  await tab.says("Black wins: Black has 5 in a row.");
  await tab.page.locator(".winning").first().waitFor();
  assert.deepEqual(await tab.marked("winning"), ["a1", "b2", "c3", "d4", "e5"]);
});

test("a Russian man is crowned in passing, and a Turkish victim leaves at once", async (tab) => {
  await tab.newGame({ game: "russian", seat: "both", fen: "W:Wb6:Bc7,f6,h8" });
  await tab.click("b6", "d8");
  assert.equal((await tab.pieces()).d8, "white king");
  await tab.newGame({ game: "turkish", fen: "W:Wa2:Ba3,a5,h7" });
  await tab.click("a2", "a4");
  assert.deepEqual(Object.keys(await tab.pieces()).sort(), ["a4", "a5", "h7"]);
});

test("a piece that a rule holds back names that rule", async (tab) => {
  await tab.newGame({ game: "brazilian", seat: "both", fen: "W:Wa3,h2:Bb4,d6,g3" });
  await tab.click(await tab.page.locator('#board .piece[data-piece="white man"]').last().getAttribute("data-on"));
  await tab.says("You must capture the most pieces.");
});

test(
  "the focus stays on the page through a flip, a candidate and an undo",
  async (tab) => {
    const hasFocus = () => tab.page.evaluate(() => document.activeElement.matches("main :not(:disabled)"));
    await tab.newGame({ seat: "both" });
    await tab.page.getByLabel("Chances and lines").check();
    await tab.press("b ArrowLeft f");
    assert.ok(await hasFocus());
    await tab.page.locator("#opinion:not(.stale) #candidates button").first().focus();
    await tab.press("Enter");
    await tab.awaitPlies(1);
    assert.ok(await hasFocus());
    await tab.button("Undo").focus();
    await tab.press("Enter");
    await tab.page.locator("#undo:disabled").waitFor();
    assert.ok(await hasFocus());
  },
  { analysis: true },
);

test("a short window shows the board, both clocks and the result", async (tab) => {
  await tab.newGame({ timed: "game" });
  for (const [width, height] of [
    [667, 375],
    [760, 700],
    [700, 760],
    [360, 640],
  ]) {
    await tab.page.setViewportSize({ width, height });
    const boxes = await tab.page
      .locator("#board, .clock, #status")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.equal(
      boxes.filter(({ top, bottom, right }) => top >= 0 && bottom <= height && right <= width).length,
      4,
      `${width}×${height}`,
    );
  }
});
