// The game's clock, in each browser and each form of the page.

import assert from "node:assert/strict";

import { suiteEverywhere } from "./suite.js";

const test = await suiteEverywhere("english", []);

/** The steps are so large that a slow machine's own seconds cannot be mistaken for them. */
const LONG = { timed: "game", minutes: 600, increment: 3600 };
const [HOUR, FULL] = [3600, 36_000];

async function showsAbout(tab, seat, seconds) {
  const shown = await tab.seconds(seat);
  assert.ok(shown <= seconds && shown > seconds - 240, `the ${seat} clock shows ${shown} s, not ${seconds}`);
}

async function resign(tab) {
  await tab.button("Resign").click();
  await tab.page.locator("#yes").click();
  await tab.says("by resignation");
}

test("an increment follows its move, and neither Undo, Resign nor Restore gives time back", async (tab) => {
  await tab.newGame(LONG);
  assert.equal(await tab.seconds("far"), FULL);
  await tab.wait(600);
  await tab.play("11-15");
  await tab.says("Crownhead played");
  await showsAbout(tab, "near", FULL + HOUR - 600);
  await tab.button("Undo").click();
  await tab.says(/^Your move/);
  await showsAbout(tab, "near", FULL - 600);
  await showsAbout(tab, "far", FULL);

  await tab.wait(600);
  await tab.button("Restore").click();
  await tab.awaitPlies(2);
  await showsAbout(tab, "near", FULL + HOUR - 1200);
  await showsAbout(tab, "far", FULL + HOUR);

  await tab.wait(600);
  await resign(tab);
  await tab.wait(600);
  await tab.button("Undo").click();
  await tab.says("Your move");
  await showsAbout(tab, "near", FULL + HOUR - 1800);

  await tab.wait(600);
  await tab.newGame({ timed: "" });
  await tab.wait(600);
  await tab.button("Restore").click();
  await tab.awaitPlies(2);
  await showsAbout(tab, "near", FULL + HOUR - 2400);
});

test("Restore gives no time back after a deletion, and takes no forfeit back", async (tab) => {
  await tab.newGame({ ...LONG, seat: "both" });
  await tab.play("11-15 22-17 9-13");
  await tab.button("Undo").click();
  await tab.says("taken back", "#lost");
  await tab.wait(600);
  await tab.press("Delete");
  await tab.says("is deleted", "#lost");
  await tab.button("Restore").click();
  await tab.awaitPlies(3);
  await showsAbout(tab, "near", FULL + 2 * HOUR - 600);

  await tab.button("Undo").click();
  await tab.says("taken back", "#lost");
  await tab.wait(2 * FULL);
  await tab.says("White wins on time");
  assert.ok(await tab.button("Restore").isHidden());
});

test("a player loses no time while the engine cannot be reached", async (tab) => {
  await tab.newGame(LONG);
  await tab.setAway(true);
  await tab.button("Hint").click();
  await tab.says("Crownhead does not answer", "#trouble:visible");
  // The clock is looked at five times a second.
  await tab.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  await tab.wait(2 * FULL);
  await tab.setAway(false);
  const stoppedAt = await tab.text("#near .clock");
  await tab.button("Close").click();
  await tab.page.locator("#near .clock", { hasNotText: stoppedAt }).waitFor();
  await tab.play("11-15");
  await tab.says("Crownhead played");
  await showsAbout(tab, "near", FULL + HOUR);
});

test("the clock stands while Watch is paused, and while the tab is closed", async (tab, open) => {
  await tab.hold("move");
  await tab.newGame({ ...LONG, seat: "neither" });
  await tab.wait(600);
  await tab.button("Watch").click();
  await tab.says("Paused");
  await tab.wait(600);
  await tab.button("Watch").click();
  await tab.says("Crownhead plays itself");
  await showsAbout(tab, "near", FULL - 600);

  await tab.newGame({ ...LONG, seat: "both" });
  await tab.play("11-15");
  const next = await open();
  await tab.page.close();
  await next.page.waitForFunction(async () => (await navigator.locks.query()).held.length === 1);
  await next.reload();
  await next.wait(24 * HOUR);
  await next.button("Kept work").click();
  await next.page.locator("#shelved button").first().click();
  await next.says("White to move");
  await showsAbout(next, "far", FULL);
});

test("the computer loses on time as a person does", async (tab) => {
  await tab.hold("move");
  await tab.newGame({ ...LONG, seat: "second" });
  await tab.wait(FULL);
  await tab.says("White wins on time");
  assert.equal(await tab.seconds("far"), 0);
});

test("a forfeit has a warning, and is announced to a player who is looking back", async (tab) => {
  await tab.newGame({ ...LONG, increment: 0 });
  await tab.play("11-15");
  await tab.says("Crownhead played");
  await tab.press("Home");
  await tab.wait((await tab.seconds("near")) - 30);
  await tab.says("Time! Move now, or forfeit");
  await tab.says(/^0:\d\d$/, "#near .clock.low");
  await tab.wait(30);
  await tab.says(/White wins on time[^]*The start/);
});

test("once a failure is closed, the hint, the clock and the computer all go on", async (tab) => {
  const fail = async (action) => {
    await tab.setAway(true);
    await action();
    await tab.says("Crownhead does not answer", "#trouble:visible");
    await tab.button("Close").click();
    await tab.setAway(false);
  };
  await tab.newGame(LONG);
  await fail(() => tab.button("Hint").click());
  await tab.says("Your move");
  await tab.button("Hint").click();
  await tab.says(/Try \d+-\d+/);

  const release = await tab.hold("move");
  await tab.play("11-15");
  await fail(release);
  await tab.awaitPlies(2);

  await tab.button("Undo").click();
  await tab.says(/^Your move/);
  await fail(() => tab.click("11", "15"));
  const stoppedAt = await tab.text("#near .clock");
  await tab.page.locator("#near .clock", { hasNotText: stoppedAt }).waitFor();
  await fail(() => tab.wait(FULL));
  await tab.says("White wins on time");
});
