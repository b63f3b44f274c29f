// Game files, a network's analysis, and reviews.

import assert from "node:assert/strict";
import { join } from "node:path";

import { repository } from "./harness.js";
import { suite } from "./suite.js";

const test = await suite(join(repository, "tests/fixtures/v1/english.safetensors"), "--search", "alphabeta");

test("markup in a file's names and comments stays text", async (tab) => {
  const name = "<img src=x onerror=alert(1)>";
  const comment = "<script>alert(2)</script><b>bold</b>";
  const game = `[Event "<i>Open</i>"]\n[Black "${name}"]\n[White "A &amp; B"]\n1. 11-15 22-18 {${comment}} *\n\n`;
  const injected = tab.page.locator("main img, main script, main i, #comment b, dialog img, dialog i");

  await tab.load(`${game}${game}1. 11-15 <b> *`);
  await tab.says(`${name} – A &amp; B<i>Open</i>`, "#file-games");
  await tab.says("<b>", "#file-games p");
  assert.equal(await injected.count(), 0);
  await tab.page.locator("#file-games button").first().click();
  await tab.says(name, "#near");
  await tab.says("A &amp; B", "#far");
  await tab.says(comment, "#comment");
  assert.equal(await injected.count(), 0);

  const saved = await tab.save();
  assert.ok(saved.includes(`[Black "${name}"]`) && saved.includes(`{${comment}}`), saved);
});

test("a saved game loads again, with its rules and its start", async (tab) => {
  await tab.newGame({ game: "russian", seat: "both", fen: "W:Wc3,a1:Bf6,h8" });
  await tab.play("c3-d4 f6-e5");
  const [saved, pieces] = [await tab.save(), await tab.pieces()];
  await tab.newGame({ game: "goban", seat: "first" });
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
    ["", "games.pdn holds no game"],
    [" ".repeat(5 << 20), "games.pdn is too large"],
  ]) {
    await tab.load(contents);
    await tab.says(cause, "#trouble:visible");
    await tab.button("Close").click();
  }
  assert.deepEqual(await tab.moves(), ["9-13"]);
});

test(
  "the chances and the candidates are shown, played from, and hidden",
  async (tab) => {
    await tab.newGame({ seat: "both" });
    await tab.says(/Black \d+% · draw \d+% · White \d+%/, "#opinion:not(.stale)");
    const candidates = tab.page.locator("#candidates b");
    assert.equal(await candidates.count(), 3);
    const best = await candidates.first().textContent();
    await candidates.first().click();
    await tab.awaitPlies(1);
    assert.deepEqual(await tab.moves(), [best]);

    // The bar is not the mover's: Black wins here whoever is to move.
    for (const fen of ["B:W10:B7,1", "W:W13:BK10,K18,K1"]) {
      await tab.newGame({ fen });
      await tab.says("Black 100% · draw 0% · White 0%", "#opinion:not(.stale)");
      assert.equal(
        await tab.page
          .locator("#bar span")
          .first()
          .evaluate(({ style }) => style.flexGrow),
        "100",
      );
    }

    await tab.page.getByLabel("Chances and candidate moves").uncheck();
    await tab.page.reload();
    await tab.awaitTurn();
    assert.deepEqual([await tab.page.isVisible("#bar"), await tab.page.isVisible("#opinion")], [false, false]);
  },
  { analysis: true },
);

test("a review marks a blunder, names the better move, and is saved", async (tab) => {
  await tab.load('[Variant "tic-tac-toe"]\n1. b2 b1 2. a1 c3 3. a3 a2 4. c1 *');
  await tab.awaitPlies(7);
  await tab.button("Review").click();
  await tab.says("Black: no mistakes White: 1 blunder", "#tally");
  await tab.button("b1??").click();
  await tab.says(/better was [ac][13]/, "#comment");
  assert.match(await tab.save(), /b1\?\? \{loses in/);
});
