// The rules of the table, and what can be done to a game under way.

import assert from "node:assert/strict";
import { join } from "node:path";

import { repository, startServer } from "./harness.js";
import { suite } from "./suite.js";

const test = await suite();

test(
  "the tournament clock gives five minutes, warns for one more, and then forfeits",
  async (tab) => {
    await tab.newGame({ timed: "on" });
    await tab.says(/^(5:00|4:\d\d)$/, "#near .clock");
    await tab.page.clock.fastForward("04:00");
    await tab.says(/^0:\d\d$/, "#near .clock:not(.low)");
    await tab.play("11-15");
    await tab.awaitPlies(2);
    await tab.says(/^(5:00|4:\d\d)$/, "#near .clock");

    await tab.page.clock.fastForward("05:00");
    await tab.says("Time! Move now, or forfeit");
    await tab.page.route("**/move", () => {});
    await tab.button("Watch").dblclick();
    await tab.page.reload();
    await tab.says(/^(1:00|0:\d\d)$/, "#near .clock.low");
    await tab.page.clock.fastForward("01:00");
    await tab.says("White wins on time");
    assert.deepEqual(await tab.marked("movable"), []);
    assert.ok(await tab.button("Undo").isDisabled());
    assert.match(await tab.save(), /\[Result "0-1"\][^]*\[Termination "time forfeit"\]/);
  },
  { fakesTime: true },
);

test("other times can be set, and they run by the real clock", async (tab) => {
  await tab.newGame({ seat: "both", timed: "on", move: 1, grace: 1 });
  await tab.says("White wins on time");
});

test(
  "a move that was made in time stands, however late the server gets it",
  async (tab) => {
    await tab.newGame({ seat: "both", timed: "on" });
    await tab.page.route("**/table", (route) => route.abort(), { times: 1 });
    await tab.click("11", "15");
    await tab.says("Crownhead does not answer", "#trouble:visible");
    await tab.page.clock.fastForward("10:00");
    await tab.says(/^(5:00|4:\d\d)$/, "#near .clock");
    await tab.button("Try again").click();
    await tab.says("White to move");

    await tab.page.route("**/table", (route) => route.abort(), { times: 1 });
    await tab.type("22-18");
    await tab.says("Crownhead does not answer", "#trouble:visible");
    await tab.page.clock.fastForward("10:00");
    await tab.button("Try again").click();
    await tab.says("Black to move");
    assert.deepEqual(await tab.moves(), ["11-15", "22-18"]);
  },
  { fakesTime: true },
);

test("a touched piece must move, even after a reload", async (tab) => {
  await tab.newGame({ seat: "both", touchAndMove: true });
  await tab.click("1");
  await tab.says("That piece cannot move");
  await tab.click("11", "9");
  await tab.says("you must move the piece on 11");
  await tab.page.keyboard.press("Escape");
  await tab.page.reload();
  await tab.says("You have touched the piece on 11");
  assert.ok(await tab.button("Only arranging").isDisabled());
  await tab.drag("9", "13");
  await tab.page.getByLabel("Type a move").fill("9-13");
  await tab.page.keyboard.press("Enter");
  await tab.says("you touched the piece on 11, so you must move it: 11-15, 11-16");
  await tab.button("Hint").click();
  await tab.says(/Try 11-1[56]/);
  await tab.click("16");
  await tab.awaitPlies(1);
  assert.deepEqual(await tab.moves(), ["11-16"]);
});

test("a piece that is only arranged need not move, but the next one must", async (tab) => {
  await tab.newGame({ seat: "both", touchAndMove: true });
  await tab.button("Only arranging").click();
  await tab.click("11");
  await tab.says("You arrange the piece on 11");
  await tab.click("9", "12");
  await tab.says("you must move the piece on 9");
});

test("the toss gives a side, and its winner moves first", async (tab) => {
  await tab.newGame({ seat: "toss" });
  const [, toss, side] = (await tab.page.locator("#status").textContent()).match(/You (\w+) the toss, and play (\w+)/);
  assert.equal(side, toss === "win" ? "Black" : "White");
  await tab.says(`You${side}`, "#near");
  await tab.says(/the toss[^]*Your move/);
  assert.equal((await tab.moves()).length, toss === "win" ? 0 : 1);
});

test("in Fox and Geese the player chooses the fox's square and who starts", async (tab) => {
  await tab.newGame({ game: "fox-and-geese", square: "4", starts: "geese" });
  assert.equal((await tab.pieces())[4], "black fox");
  await tab.says("YouGeese", "#near");
  await tab.play("29-25");
  await tab.awaitPlies(2);
  assert.deepEqual(await tab.moves(), ["29-25", "4-8"]);
});

test("a game starts from a drawn opening, and a bad FEN costs nothing", async (tab) => {
  await tab.newGame({ seat: "both", start: "opening" });
  const opening = await tab.moves();
  assert.equal(opening.length, 3);
  await tab.says(`The opening drawn is ${opening.join(" ")}`);
  assert.ok(await tab.button("Undo").isDisabled());
  await tab.choose({ fen: "B:W33:B1" });
  await tab.says("square 33 is off the board", "#refusal");
  await tab.button("Cancel").click();
  assert.deepEqual(await tab.moves(), opening);
});

test("hint, flip, resign and undo", async (tab) => {
  await tab.button("Hint").click();
  await tab.says(/Try \d+-\d+/);
  assert.equal(await tab.page.locator(".arrows polyline").count(), 1);

  const isBlackNear = async () => (await tab.centre("1"))[1] > (await tab.centre("32"))[1];
  assert.equal(await isBlackNear(), true);
  await tab.button("Flip").click();
  assert.equal(await isBlackNear(), false);

  await tab.play("11-15");
  await tab.awaitPlies(2);
  await tab.button("Resign").click();
  await tab.page.locator("#yes").click();
  await tab.says("White wins by resignation");
  await tab.button("Undo").click();
  await tab.says("Your move");
  assert.equal((await tab.moves()).length, 2);
  await tab.button("Undo").click();
  await tab.says(/^Your move/);
  assert.deepEqual(await tab.moves(), []);
});

test("putting down a piece that is only arranged binds nothing, nor does a double click on Play", async (tab) => {
  await tab.choose({ seat: "both", touchAndMove: true });
  await tab.says("Black to move");
  await tab.button("Only arranging").click();
  await tab.click("11", "11", "9");
  await tab.says("You have touched the piece on 9");

  // Whatever the window's size, the dialog's button is put over a piece that can move.
  await tab.button("New game").click();
  const [x, y] = await tab.centre("10");
  await tab
    .button("Play")
    .evaluate(
      ({ style }, [x, y]) => Object.assign(style, { position: "fixed", left: `${x - 20}px`, top: `${y - 15}px` }),
      [x, y],
    );
  await tab.page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await tab.page.mouse.click(x, y);
  await tab.says(/^Black to move/);
  await tab.page.mouse.click(x, y);
  assert.deepEqual(await tab.marked("selected"), []);
});

test("Cancel after Play keeps the game, and another game forgets the FEN and the typed move", async (tab) => {
  await tab.newGame({ seat: "both", fen: "B:W32:B1" });
  await tab.play("1-5");
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await tab.page.route("**/start", hold, { times: 1 });
  await tab.choose({ fen: "B:W31:B2" });
  const route = await held;
  await tab.button("Cancel").click();
  await Promise.all([tab.page.waitForResponse("**/table"), route.continue()]);
  await tab.play("32-28");
  assert.deepEqual(await tab.moves(), ["1-5", "32-28"]);

  await tab.page.getByLabel("Type a move").fill("5-");
  await tab.page.locator("#game").focus();
  await tab.page.locator("#game").selectOption("goban");
  await tab.button("Play").click();
  await tab.says("12 in hand", "#near");
  assert.equal(await tab.page.getByLabel("Type a move").inputValue(), "");
  await tab.page.locator("#status:focus").waitFor();
});

test("a board without ends stays upright when the player changes sides", async (tab) => {
  await tab.newGame({ game: "tic-tac-toe" });
  const corner = await tab.centre("a1");
  await tab.play("b2");
  await tab.awaitPlies(2);
  await tab.button("Step back").click();
  await tab.button("Play on from here").click();
  await tab.says("YouWhite", "#near");
  assert.deepEqual(await tab.centre("a1"), corner);
});

test("an answer to a move that was taken back is dropped", async (tab) => {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await tab.page.route("**/move", hold);
  await tab.play("11-15");
  const route = await held;
  await tab.button("Watch").click();
  await tab.button("Undo").click();
  await tab.says(/^Your move/);
  await route.fulfill({ json: { name: "22-18" } });
  // Longer than the pause before a reply.
  await tab.page.waitForTimeout(500);
  assert.deepEqual(await tab.moves(), []);
  assert.ok(await tab.page.locator("#trouble").isHidden());
});

test("when the computer fails to move, the page says so and can ask again", async (tab) => {
  const failure = { status: 503, json: { error: "there was no answer" } };
  await tab.page.route("**/move", (route) => route.fulfill(failure), { times: 1 });
  await tab.play("11-15");
  await tab.says("Sorry, there was no answer", "#trouble:visible");
  await tab.says("Crownhead could not move");
  await tab.button("Try again").click();
  await tab.says("Your move");
  assert.equal((await tab.moves()).length, 2);
});

test("the computer plays itself to the end, and can be stopped", async (tab) => {
  await tab.newGame({ game: "tic-tac-toe", seat: "neither" });
  await tab.awaitPlies(2);
  await tab.button("Watch").click();
  await tab.says("Paused");
  await tab.button("Watch").click();
  await tab.says(/A draw|wins/, "#status.over");
  assert.ok((await tab.moves()).length >= 5);
});

test("two tabs keep their own games and each other's choices through a reload", async (first, open) => {
  const second = await open();
  await first.newGame({ seat: "both" });
  await first.page.locator("#theme").click();
  await second.newGame({ game: "international", seat: "both" });
  await first.play("11-15");
  await second.play("32-28 19-23");
  for (const [tab, moves] of [
    [first, ["11-15"]],
    [second, ["32-28", "19-23"]],
  ]) {
    await tab.page.reload();
    await tab.awaitTurn();
    assert.deepEqual(await tab.moves(), moves);
    assert.equal(await tab.page.locator("html").getAttribute("data-theme"), "dark");
  }
});

test("a game outlives the server", async (_, open) => {
  let server = await startServer();
  try {
    const tab = await open(server.address);
    await tab.play("11-15");
    await tab.awaitPlies(2);
    await tab.awaitTurn();
    await server.stop();
    const played = tab.playAnyMove();
    await tab.says("Crownhead does not answer", "#trouble:visible");
    server = await startServer("--port", new URL(server.address).port);
    await tab.button("Try again").click();
    await played;
    await tab.awaitPlies(4);
  } finally {
    await server.stop();
  }
});

test("an optional capture is explained, and may be declined or made", async (_, open) => {
  const server = await startServer(join(repository, "configs/kitchen-table.toml"));
  try {
    const tab = await open(server.address);
    await tab.newGame({ seat: "both" });
    await tab.says("Capturing is optional", "#rules");
    await tab.play("11-15 22-18");
    assert.deepEqual(await tab.marked("forced"), []);
    await tab.play("9-13 18x11");
    assert.deepEqual(await tab.moves(), ["11-15", "22-18", "9-13", "18x11"]);
  } finally {
    await server.stop();
  }
});

test("a variant's game outlives a server that does not offer it", async (_, open) => {
  const config = join(repository, "configs/checkers-6x6.toml");
  let server = await startServer(config);
  try {
    const tab = await open(server.address);
    const restart = async (...options) => {
      await server.stop();
      server = await startServer(...options, "--port", new URL(server.address).port);
      await tab.page.reload();
    };
    await tab.says("crownhead train", "#notice");
    await tab.play("4-7");
    await restart();
    await tab.says("The last game cannot go on");
    await restart(config);
    await tab.button("Kept work").click();
    await tab.page.locator("#shelved button").first().click();
    await tab.awaitPlies(1);
    assert.equal((await tab.moves())[0], "4-7");
  } finally {
    await server.stop();
  }
});
