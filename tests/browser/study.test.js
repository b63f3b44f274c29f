// Studying, in each browser and each form of the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { repository } from "./harness.js";
import { suiteEverywhere } from "./suite.js";

const MODEL = join(repository, "tests/fixtures/v1/english.safetensors");
const test = await suiteEverywhere(MODEL, ["russian", "giveaway", "tic-tac-toe"], "--search", "alphabeta");

const CLUB = `[Event "Spring"] [Black "René"] [White "Ann"]
1. 11-15 23-19 $14 (1... 22-18 {Single corner} 2. 15x22 25x18 (2... 26x17)) 2. 8-11 1-0

[Event "Spring"] [Black "Bo"]
1. 11-15 what? *

[Event "Autumn"] [Black "Cy"]   % as it was typed
1. 9-13 22-18 0-1
`;

test("a move made while looking back is a variation, to annotate, promote, delete and restore", async (tab) => {
  await tab.newGame({ seat: "both" });
  await tab.play("11-15 22-18");
  const stepBack = await tab.button("Step back").boundingBox();
  await tab.button("11-15").click();
  assert.deepEqual(await tab.button("Step back").boundingBox(), stepBack);
  await tab.explore("23-19");
  await tab.type("8-11");
  await tab.says("1… 23-192. 8-11", ".variation");
  await tab.press("ArrowLeft c");
  await tab.page.keyboard.type("Old Fourteenth");
  await tab.button("!?").click();
  await tab.says("23-19!?Old Fourteenth", ".variation");
  assert.equal(await tab.savedMoves(), "1. 11-15 22-18 (1... 23-19!? {Old Fourteenth} 2. 8-11) *");

  await tab.press("ArrowUp");
  await tab.says("Black to move: you must capture");
  await tab.press("ArrowDown p");
  await tab.awaitPlies(3);
  await tab.button("Delete").click();
  await tab.says("23-19 is deleted", "#lost");
  assert.deepEqual(await tab.moves(), ["11-15", "22-18"]);
  await tab.button("Restore").click();
  await tab.awaitPlies(3);
  await tab.page.reload();
  await tab.awaitTurn();
  assert.equal(await tab.savedMoves(), "1. 11-15 23-19!? {Old Fourteenth} (1... 22-18) 2. 8-11 *");
});

test("nothing is discarded without a question or a way back", async (tab) => {
  await tab.play("11-15");
  await tab.awaitPlies(2);
  const moves = await tab.moves();
  for (const discard of [() => tab.button("Undo").click(), () => tab.newGame({}), () => tab.load("1. 9-13 *")]) {
    await discard();
    await tab.button("Restore").click();
    await tab.awaitPlies(2);
    assert.deepEqual(await tab.moves(), moves);
  }
  await tab.load(CLUB);
  await tab.page.locator("#file-games button").last().click();
  await tab.says("Game 3 of 3", "#games");
  await tab.button("Restore").click();
  await tab.says("Your move");
  await tab.press("Home");
  await tab.explore("9-14");
  await tab.button("Undo").click();
  await tab.button("Keep").click();
  await tab.load("1. 9-13 *");
  await tab.says("not saved", "#question");
  await tab.button("Keep").click();
  await tab.says("9-14", ".variation");
  await tab.load("1. 9-13 *");
  await tab.button("Discard").click();
  await tab.says("9-13", "#moves > button");
});

test("a collection stays open, is searched and stepped through, and is saved whole", async (tab) => {
  await tab.newGame({ game: "giveaway" });
  await tab.load(CLUB);
  await tab.says(/^1René – AnnSpring · English checkers · Black wins2game 2, line 5: `what/, "#file-games");
  await tab.page.getByLabel("Search").fill("rene");
  assert.equal(await tab.page.locator("#file-games li").count(), 1);
  await tab.page.getByLabel("Search").fill("3");
  await tab.page.locator("#file-games button").click();
  await tab.says("Game 3 of 3", "#games");
  assert.equal(await tab.save(), `${CLUB}\n`);

  await tab.press("[");
  await tab.says("Single corner2. 15x2225x182… 26x17", ".variation");
  await tab.explore("10-14");
  await tab.press("]");
  await tab.says("Game 3 of 3 · not saved", "#games");
  await tab.page.reload();
  await tab.awaitTurn();
  const saved = await tab.save();
  assert.match(
    saved.replaceAll("\n", " "),
    /1\. 11-15 \(1\. 10-14\) 1\.\.\. 23-19 \$14 \(1\.\.\. 22-18 .*26x17\)\) 2\. 8-11/,
  );
  assert.ok(saved.endsWith(`${CLUB.slice(CLUB.indexOf('[Event "Spring"] [Black "Bo"]'))}\n`), saved);

  await tab.press("g");
  await tab.page.getByLabel("Read as").selectOption("giveaway");
  await tab.says(/English checkers[^]*Autumn · Give/, "#file-games");
  await tab.button("Done").click();
  await tab.newGame({ game: "russian" });
  await tab.page.locator("#games").click();
  await tab.button("Add the board's game").click();
  await tab.says("Game 4 of 4", "#games");
  await tab.button("Close the file").click();
  await tab.button("Discard").click();
  await tab.page.locator("#collection").waitFor({ state: "hidden" });
});

test("a file's letters are kept, and can be read in another encoding", async (tab) => {
  await tab.load(readFileSync(join(repository, "tests/cases/russian-windows-1251.pdn")));
  await tab.says("Игрок А", "#near");
  assert.match(await tab.save(), /\[White "Игрок А"\][^]*Хороший ход/);
  await tab.explore("a3-b4");
  assert.match(await tab.save(), /\[White "Игрок А"\][^]*Хороший ход[^]*a3-b4/);

  await tab.load(Buffer.from('[White "\xc8\xe2\xe0\xed"] 1. c3-d4 *', "latin1"));
  await tab.says(/^c3-d4$/, "#moves > button:only-of-type");
  await tab.reload();
  await tab.page.locator("#games").click();
  await tab.page.getByLabel("Letters").selectOption("windows-1252");
  await tab.says("Èâàí", "#near");
  await tab.page.getByLabel("Letters").selectOption("windows-1251");
  await tab.says("Иван", "#near");
});

test("markup in a file's names and comments stays text", async (tab) => {
  const name = "<img src=x onerror=alert(1)>";
  const comment = "<script>alert(2)</script><b>bold</b>";
  const game = `[Event "<i>Open</i>"]\n[Black "${name}"]\n[White "A &amp; B"]\n1. 11-15 22-18 {${comment}} *\n\n`;
  const injected = tab.page.locator("main img, main script, #tags i, #moves b, dialog img, #file-games i");

  await tab.load(`${game}${game}1. 11-15 <b> *`);
  await tab.says(`${name} – A &amp; B<i>Open</i>`, "#file-games");
  await tab.says("<b>", "#file-games p");
  await tab.page.locator("#file-games button").last().click();
  await tab.says(name, "#near");
  await tab.says("A &amp; B", "#far");
  await tab.says(comment, "#moves");
  assert.equal(await injected.count(), 0);
});

test("a saved game loads again, with its rules and its start", async (tab) => {
  await tab.newGame({ game: "russian", seat: "both", fen: "W:Wc3,a1:Bf6,h8" });
  await tab.play("c3-d4 f6-e5");
  const [saved, pieces] = [await tab.save(), await tab.pieces()];
  await tab.newGame({ game: "tic-tac-toe", seat: "first" });
  await tab.load(saved);
  await tab.awaitPlies(2);
  assert.deepEqual(await tab.pieces(), pieces);
  assert.equal(await tab.page.title(), "Russian draughts · Crownhead");
  assert.equal(await tab.save(), saved);
});

test("a bad file is refused with its cause, and the game stays", async (tab) => {
  await tab.newGame({ seat: "both" });
  await tab.play("9-13");
  for (const [contents, cause] of [
    ['[GameType "21"]\n1. 11-15 22-18 2. 9-13 *', "games.pdn, game 1, line 2: 2. 9-13 is illegal"],
    ["", "games.pdn cannot be loaded: it holds no game"],
    ["\x89PNG\0*\0*", "no game that can be read"],
    [" ".repeat(4.1 * 2 ** 20), "games.pdn is too large"],
  ]) {
    await tab.load(contents);
    await tab.says(cause, "#trouble:visible");
    await tab.button("Close").click();
  }
  assert.deepEqual(await tab.moves(), ["9-13"]);
});

test("a position is set up by hand or from a FEN, to study or to play", async (tab) => {
  const put = async (piece, square) => {
    await tab.button(piece).click();
    await tab.page.locator(`#edited-board [data-square="${square}"]`).click();
  };
  const fen = tab.page.locator("#edited-fen");
  await tab.button("Set up").click();
  await tab.button("Clear").click();
  await put("Black man", 32);
  await tab.says("Black's man on 32 would have been crowned", "#fault");
  assert.ok(await tab.button("Study it").isDisabled());
  await put("Black king", 32);
  await put("White man", 14);
  await tab.page.getByLabel("Side to move").selectOption("white");
  await tab.button("Study it").click();
  await tab.says("The start: White to move");
  assert.equal(await tab.page.locator("#fen-now").inputValue(), "W:W14:BK32");

  await tab.press("e");
  assert.equal(await fen.inputValue(), "W:W14:BK32");
  await fen.fill("B:W40:B1");
  await tab.says("square 40 is off the board", "#fault");
  await fen.fill("B:W30:B1");
  await tab.button("Play from it").click();
  await tab.button("Play").click();
  await tab.says("Your move");
  assert.deepEqual(await tab.pieces(), { 1: "black man", 30: "white man" });
});

test(
  "lines deepen with their arrows and priors, give the hint, and are played from and hidden",
  async (tab) => {
    await tab.load("1. 11-15 22-18 1-0");
    await tab.says("Game 1 of 1", "#games");
    // A line that comes to lie under the pointer would be the only one drawn.
    await tab.page.mouse.move(0, 0);
    await tab.page.getByLabel("How many lines").selectOption("5");
    await tab.says(/Black \d+% · draw \d+% · White \d+%[^]*depth \d+/, "#opinion:not(.stale)");
    await tab.says(/^\d+-\d+\d+%\d+%\d+/, "#candidates li:nth-child(5)");
    assert.equal(await tab.page.locator("#board .arrows g").count(), 5);
    const depth = Number((await tab.page.locator("#depth").textContent()).split(" ")[1]);
    await tab.button("Deeper").click();
    await tab.page.waitForFunction(
      (least) => document.querySelector("#depth").textContent.split(" ")[1] > least,
      depth,
    );
    const [hint, best] = await tab.button("Hint").evaluate((button) => {
      button.click();
      return [...document.querySelectorAll("#status, #candidates b")].map(({ textContent }) => textContent);
    });
    assert.equal(hint, `Try ${best}.`);
    await tab.page.locator("#candidates b").last().click();
    await tab.says("White to move");

    // The bar is not the mover's: Black wins here whoever is to move.
    await tab.save();
    for (const fen of ["B:W10:B7,1", "W:W13:BK10,K18,K1"]) {
      await tab.newGame({ fen });
      await tab.page.getByLabel("Chances and lines").check();
      await tab.says("Black 100% · draw 0% · White 0%", "#opinion:not(.stale)");
      await tab.says(/(wins|loses) within \d/, "#candidates li:first-child .exact");
    }
    await tab.page.getByLabel("Chances and lines").uncheck();
    await tab.page.reload();
    await tab.awaitTurn();
    assert.deepEqual([await tab.page.isVisible("#bar"), await tab.page.isVisible("#opinion")], [false, false]);
  },
  { analysis: true },
);

test(
  "a problem is played against the engine, which keeps its lines to itself",
  async (tab) => {
    await tab.load('[FEN "B:W32:B23,K19"] [Result "1-0"] [Black "Gould"] *');
    await tab.says("Black to play and win");
    assert.ok(await tab.page.locator("#opinion").isHidden());
    await tab.play("19-24");
    await tab.awaitPlies(2);
    for (await tab.awaitTurn(); !(await tab.page.locator("#status.over").count()); await tab.awaitTurn()) {
      const plies = (await tab.moves()).length;
      await tab.button("Hint").click();
      await tab.says("Try ");
      await tab.type((await tab.page.locator("#status").textContent()).match(/Try (.*)\./)[1]);
      await tab.awaitPlies(plies + 1);
    }
    await tab.says("Solved!");
    assert.match(await tab.save(), /\[Black "Gould"\][^]*\(\{Practice, as Black against Crownhead\} 1\. 19-24/);
  },
  { analysis: true },
);

test("a problem that was tried is a problem again on coming back to it", async (tab) => {
  await tab.load('[FEN "B:W32:B23,K19"] 1-0\n\n[FEN "W:WK1,K2:B28"] 0-1');
  await tab.button("Done").click();
  await tab.play("19-24");
  await tab.press("]");
  await tab.says("White to play and win");
  await tab.press("[");
  await tab.says("Black to play and win");
  await tab.says(/Game 1 of 2$/, "#games");
});

test("playing on from a file's game keeps its moves, its result and its players", async (tab) => {
  await tab.load('[Black "Ann"] [White "Bo"] 1. 11-15 22-18 2. 15x22 1-0');
  await tab.button("11-15").click();
  await tab.button("Play on from here").click();
  await tab.says("You play White from here");
  await tab.explore("23-19");
  await tab.says("Crownhead played");
  assert.match(
    await tab.save(),
    /"Bo"[^]*"Ann"[^]*"1-0"[^]*22-18 \(\{Practice, as White against Crownhead\} 1\.\.\. 23-19/,
  );
});

test("a review outlasts a move and a second review, and its mistakes are tried again", async (tab) => {
  await tab.load('[Variant "tic-tac-toe"]\n1. b2? b1 2. a1 c3 3. a3 *');
  await tab.awaitPlies(5);
  await tab.button("Review").click();
  await tab.says("Black: no mistakesWhite: 1 blunder", "#tally");
  await tab.says(/b1\?\?White: loses within.*better was ([ac][13]).*1… \1/, "#moves");
  const reviewed = await tab.save();
  await tab.button("Review").click();
  await tab.page.locator("#review:enabled").waitFor();
  assert.equal(await tab.save(), reviewed);
  await tab.press("End");
  await tab.explore("a2");
  await tab.says("White: 1 blunder", "#tally");

  await tab.button("Try White's mistakes again").click();
  await tab.says("b1?? was played here", "#retrying");
  assert.ok(await tab.page.locator("#moves").isHidden());
  await tab.awaitTurn();
  await tab.click("a2");
  await tab.says("a2 is no good either", "#retrying");
  await tab.click("c1");
  await tab.says("Yes, c1 is a good move", "#retrying");
  await tab.button("Next").click();
  await tab.says("That was the last mistake");
  assert.doesNotMatch(await tab.savedMoves(), /1\.\.\. a2/);
});

test("a clock for the game runs for each side in turn, and a draw can be offered", async (tab) => {
  await tab.button("Draw").click();
  await tab.says("Crownhead declines the draw");
  await tab.newGame({ fen: "B:W32:B1-12" });
  await tab.button("Draw").click();
  await tab.says("A draw by agreement");

  await tab.newGame({ seat: "both", timed: "game", minutes: 2, increment: 0 });
  await tab.says(/^1:5\d$/, "#near .clock");
  await tab.says("2:00", "#far .clock");
  await tab.play("11-15");
  await tab.says(/^1:5\d$/, "#far .clock");
  await tab.button("Draw").click();
  await tab.says("White offers a draw", "#question");
  await tab.button("Accept").click();
  await tab.says("A draw by agreement");

  await tab.newGame({ minutes: 0.05 });
  await tab.says("White wins on time");
});
