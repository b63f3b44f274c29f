// Work is not lost: to a reload, a closed tab, another tab, an engine that cannot be reached, or Restore.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { suiteEverywhere } from "./suite.js";

const test = await suiteEverywhere("english", ["russian", "tic-tac-toe"]);

const BLUNDER = '[Variant "tic-tac-toe"]\n1. b2 b1 2. a1 c3 3. a3 *';

/** What a release left in a browser. `storage/README.md` says how these were made. */
const stored = (version) => JSON.parse(readFileSync(join(import.meta.dirname, `storage/v${version}.json`), "utf8"));

async function comment(tab, text) {
  await tab.press("c");
  await tab.page.locator("#comment").fill(text);
}

/** Closes a tab, and opens another once the browser has let go of the first one's record. */
async function replace(tab, open) {
  const witness = await open();
  await tab.page.close();
  await witness.page.waitForFunction(async () => (await navigator.locks.query()).held.length === 1);
  return open();
}

test("a comment outlives a reload and the engine's absence, and is saved as it was written", async (tab) => {
  const text = "One {1}\ntwo\n\n[three]";
  await tab.newGame({ seat: "both" });
  await tab.play("11-15");
  await tab.setAway(true);
  await comment(tab, text);
  await tab.reload();
  assert.equal(await tab.text("#moves .comment"), text);
  const saved = await tab.save();
  await tab.newGame({});
  await tab.load(saved);
  await tab.awaitPlies(1);
  assert.equal(await tab.text("#moves .comment"), text);
});

test("a comment that is typed while the computer moves stays, and one that is emptied comes back", async (tab) => {
  const letMove = await tab.hold("move");
  const awaitRequest = () => tab.page.waitForFunction(() => globalThis.engine.waiting.length > 0);
  await tab.play("11-15");
  await awaitRequest();
  await tab.hold("table");
  await tab.page.evaluate(() => globalThis.engine.waiting.shift()());
  await awaitRequest();
  await comment(tab, "Mine");
  await letMove();
  await tab.awaitPlies(2);
  await tab.says(/11-15Mine/, "#moves");
  await tab.button("11-15").click();
  await comment(tab, "");
  await tab.button("Restore").click();
  await tab.says(/11-15Mine/, "#moves");
});

test("a closed tab's work is offered to the next, and an open tab's to nobody", async (first, open) => {
  await first.newGame({ seat: "both" });
  await first.play("11-15");
  await comment(first, "Still in its box");
  const second = await open();
  await second.newGame({ game: "russian", seat: "both" });
  await second.play("c3-d4");
  assert.ok(await second.button("Kept work").isHidden());

  await first.page.close();
  await second.page.waitForFunction(async () => (await navigator.locks.query()).held.length === 1);
  const third = await open();
  await third.says("English checkers, 1 move", "#offer");
  await third.button("Open it").click();
  await third.says("11-15Still in its box", "#moves");
  await second.reload();
  assert.deepEqual(await second.moves(), ["c3-d4"]);

  // Opening what is kept puts the board's own work in its place.
  await second.page.close();
  await third.page.waitForFunction(async () => (await navigator.locks.query()).held.length === 1);
  await third.reload();
  await third.button("Kept work").click();
  await third.page.locator("#shelved button", { hasText: "Russian draughts" }).click();
  await third.says("c3-d4", "#moves");
  await third.reload();
  await third.button("Kept work").click();
  await third.button("Discard English checkers, 1 move").click();
  await third.button("Discard").click();
  await third.page.locator("#kept").waitFor({ state: "hidden" });
});

test("a tab that is duplicated goes on apart from its twin", async (first, open) => {
  await first.newGame({ seat: "both" });
  await first.play("11-15");
  const twin = await open();
  const copied = await first.page.evaluate(() => Object.entries(sessionStorage));
  await twin.page.evaluate((entries) => {
    addEventListener("pagehide", () => entries.forEach(([key, value]) => sessionStorage.setItem(key, value)));
  }, copied);
  await twin.reload();
  await twin.play("23-19");
  await first.play("22-17");
  await Promise.all([first.reload(), twin.reload()]);
  assert.deepEqual([(await first.moves())[1], (await twin.moves())[1]], ["22-17", "23-19"]);
});

test("a file of the largest size outlives a reload and its tab, with its changes", async (tab, open) => {
  const game = `[Event "Long"]\n1. 11-15 22-18 {${"word ".repeat(8000)}} *\n\n`;
  await tab.load(game.repeat(104).padEnd(4 * 2 ** 20));
  await tab.button("Done").click();
  await tab.explore("9-13");
  await tab.press("]");
  await tab.says("Game 2 of 104 · not saved", "#games");
  await tab.reload();
  await tab.says("Game 2 of 104 · not saved", "#games");
  const next = await replace(tab, open);
  await next.button("Open it").click();
  await next.says("Game 2 of 104 · not saved", "#games");
  const saved = await next.save();
  assert.ok(saved.includes("(1. 9-13)") && saved.endsWith(game.repeat(103)));
});

test("a browser that will not keep the work says so, and asks before the tab closes", async (tab) => {
  const objects = () => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await tab.newGame({ seat: "both" });
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.press("c");
  await tab.page.keyboard.type("x");
  await tab.says("save your work before you leave", "#trouble:visible");
  assert.ok(await objects());
  await tab.save();
  assert.ok(!(await objects()));
});

async function plantInTab(tab, entries) {
  await tab.page.evaluate((entries) => {
    addEventListener("pagehide", () => {
      sessionStorage.clear();
      for (const [key, value] of Object.entries(entries)) {
        // The game was left just now, and at this address.
        const text = JSON.stringify(value, (name, old) => (/^turn_?began$/i.test(name) && old ? Date.now() : old));
        sessionStorage.setItem(key.replace(/ \/$/, ` ${location.pathname}`), text);
      }
    });
  }, entries);
  await tab.reload();
}

test("version 1 of the storage opens with its review, its clock and its touched piece", async (tab) => {
  await plantInTab(tab, stored(1));
  await tab.reload();
  await tab.says("You have touched the piece on 23");
  await tab.says("Black: 1 mistake", "#tally");
  await tab.says(/^(5:00|4:\d\d)$/, "#far .clock");
  assert.match(await tab.savedMoves(), /^1\. 12-16 24-20 2\. 16-19\? \{.*\} \(2\. /);
  assert.deepEqual(await tab.page.evaluate(() => Object.keys(sessionStorage).filter((key) => /v1/.test(key))), []);
});

test("version 2 of the storage opens with its file, its notes, its problem and its clock", async (tab, open) => {
  await plantInTab(tab, stored(2));
  await tab.says("3 games · not saved", "#games");
  const next = await replace(tab, open);
  await next.button("Open it").click();
  await next.says("11-15Timed", "#moves");
  await next.says(/^(11:00|10:\d\d)$/, "#far .clock");
  await next.save();
  await next.press("]");
  await next.says("9-13Old note", ".variation");
  await next.press("]");
  await next.says("Black to play and win");
  assert.match(await next.save(), /"Иван"[^]*\(1\. 9-13 \{Old note\}\)[^]*\(\{Practice[^]*\[Event "Untouched"\]/);
});

test("version 3 of the storage opens", async (tab) => {
  await tab.page.evaluate(async (stores) => {
    const request = indexedDB.open("crownhead.v3");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction(Object.keys(stores), "readwrite");
    for (const [name, value] of Object.entries(stores)) transaction.objectStore(name).put(value, stores.tables.id);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, stored(3));
  await tab.reload();
  await tab.button("Kept work").click();
  await tab.page.locator("#shelved button", { hasText: "games.pdn, 3 games" }).click();
  await tab.says("11-15Timed", "#moves");
  await tab.says(/^(11:00|10:\d\d)$/, "#far .clock");
  await tab.press("]");
  await tab.button("Discard").click();
  await tab.says("9-13Old note", ".variation");
});

test("a review and a line that was played on are asked about, and Restore does not lose a review", async (tab) => {
  const isAskedAbout = async () => {
    await tab.load("1. 9-13 *");
    await tab.button("Keep").click();
    await tab.save();
  };
  await tab.play("11-15");
  await tab.load(BLUNDER);
  await tab.says("was not saved", "#lost");
  await tab.button("Review").click();
  await tab.says("White: 1 blunder");
  await tab.press("z");
  await isAskedAbout();
  await tab.says("White: 1 blunder", "#tally");

  await tab.button("Play on from here").click();
  await tab.says("You play Black from here");
  await tab.explore("c1");
  await isAskedAbout();
});

test("what is restored after a save is not saved, and the file keeps its other changes", async (tab) => {
  await tab.play("11-15");
  await tab.load("1. 11-15 22-18 1-0\n\n1. 9-13 *");
  await tab.button("Done").click();
  await tab.button("Restore").click();
  await tab.says("2 games", "#games");
  await tab.press("]");
  await tab.button("22-18").click();
  await tab.press("Delete");
  await tab.says("22-18 is deleted", "#lost");
  assert.doesNotMatch(await tab.save(), /22-18/);
  await tab.says(/Game 1 of 2$/, "#games");
  await tab.button("Restore").click();
  await tab.says("Game 1 of 2 · not saved", "#games");
  assert.match(await tab.save(), /22-18/);
});

test("a game that another replaces is kept, unless it is restored", async (tab) => {
  await tab.newGame({ seat: "both" });
  await tab.play("11-15 23-19 8-11");
  await tab.newGame({});
  await tab.button("Kept work").waitFor();
  await tab.button("Restore").click();
  await tab.button("Kept work").waitFor({ state: "hidden" });
  await tab.newGame({});
  await tab.button("Kept work").waitFor();
  await tab.reload();
  await tab.button("Kept work").click();
  await tab.page.locator("#shelved button", { hasText: "English checkers, 2 moves" }).click();
  await tab.says("8-11", "#moves");
});

test("Restore keeps what the computer has played since, and a review that has ended since", async (tab) => {
  const letMove = await tab.hold("move");
  await tab.play("11-15");
  await tab.press("Home");
  await tab.explore("9-13");
  await tab.press("Delete");
  await tab.says("9-13 is deleted", "#lost");
  await letMove();
  await tab.awaitPlies(2);
  await tab.button("Restore").click();
  await tab.says("9-13", ".variation");
  assert.match(await tab.savedMoves(), /^1\. 11-15 \(1\. 9-13\) 1\.\.\. \d/);

  await tab.load(BLUNDER.replace("b2", "b2 {Mine} (1. a1)"));
  const release = await tab.hold("table/review");
  await tab.button("Review").click();
  await tab.button("1. a1").click();
  await tab.press("Delete");
  await tab.button("Restore").click();
  await tab.says("a1", ".variation");
  await tab.button("b2").click();
  await tab.press("c");
  await release();
  await tab.says("White: 1 blunder", "#tally");
  await tab.press("End Backspace Backspace Backspace Backspace");
  await tab.button("Restore").click();
  await tab.says("b2Mine", "#moves");
  assert.match(await tab.savedMoves(), /^1\. b2 \{Mine\} \(1\. a1\) 1\.\.\. b1\?\?/);
});

test("a review says so when its game leaves the board", async (tab) => {
  await tab.load(BLUNDER);
  await tab.hold("table/review");
  await tab.button("Review").click();
  await tab.says("Reviewing the game");
  await tab.newGame({ seat: "both" });
  await tab.says("The review is stopped");
});

test("a review goes on through a mark, a comment and a variation, and all are kept", async (tab) => {
  await tab.load(BLUNDER);
  await tab.button("b1").click();
  const release = await tab.hold("table/review");
  await tab.button("Review").click();
  await tab.says("Reviewing the game");
  await comment(tab, "Mine");
  await tab.button("b2").click();
  await tab.button("!").click();
  await tab.says("b2!", "#moves");
  await tab.explore("a2");
  await release();
  await tab.says("White: 1 blunder", "#tally");
  await tab.says("Expected score for White", "#summary");
  assert.match(await tab.savedMoves(), /^1\. b2! b1\?\? \{Mine \| .*loses.*\(1\.\.\. a2\) \(1\.\.\. [ac][13]/);
});

test("a game that other rules cannot read stays in its file", async (tab) => {
  await tab.load("1. 11-15 22-18 *\n\n1. 9-13 *");
  await tab.page.getByLabel("Read as").selectOption("tic-tac-toe");
  await tab.says("This game stays in the file as English checkers");
  await tab.button("Done").click();
  await tab.says("Game 1 of 2", "#games");
  await tab.explore("10-14");
  assert.match(await tab.save(), /11-15 \(1\. 10-14\)[^]*1\. 9-13/);
});
