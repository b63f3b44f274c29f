// What only the single file has: the engine as WebAssembly, in workers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import { POSITIONS, search } from "./engine.js";
import { repository, startBrowser, startServer, writePage } from "./harness.js";
import { Tab } from "./tab.js";

const file = writePage(
  "english",
  "international",
  "gothic",
  "goban",
  "canadian",
  join(repository, "configs/kitchen-table.toml"),
);
const server = await startServer();
after(() => Promise.all([file?.stop(), server.stop()]));
const skip = !file && "crownhead-play was built without the feature page";

const browsers = { Chromium: await startBrowser("Chromium"), Firefox: await startBrowser("Firefox") };
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

for (const [name, browser] of Object.entries(browsers)) {
  const open = async (running, address, options) => {
    const context = await browser.newContext({ viewport: { width: 390, height: 800 } });
    running.after(() => context.close());
    return Tab.open(context, address, options);
  };

  test(`at fixed nodes the file finds what the program finds (${name})`, { skip }, async (running) => {
    const tabs = [await open(running, file.address), await open(running, server.address)];
    for (const sheet of [...POSITIONS, ...["international", "gothic", "goban", "canadian"].map((game) => ({ game }))]) {
      const [own, native] = await Promise.all(tabs.map(({ page }) => search(page, sheet, 20_000)));
      assert.deepEqual({ ...own, seconds: 0 }, { ...native, seconds: 0 });
    }
  });

  test(
    `from a static host it asks for nothing more, and plays while it searches (${name})`,
    { skip },
    async (running) => {
      const asked = [];
      const host = createServer((request, response) => {
        asked.push(request.url);
        response.setHeader("Content-Type", "text/html").end(readFileSync(new URL(file.address)));
      });
      await new Promise((listening) => host.listen(0, "127.0.0.1", listening));
      running.after(() => host.close().closeAllConnections());
      const tab = await open(running, `http://127.0.0.1:${host.address().port}/mine.html`, { analysis: true });
      await tab.newGame({ game: "kitchen-table" });
      await tab.says("Capturing is optional", "#rules");
      await tab.page.getByLabel("Chances and lines").check();
      await tab.button("Deeper").click();
      // The board has been scrolled out of view, and typing needs no place on the screen.
      await tab.type("11-15");
      await tab.says("Crownhead played");
      assert.deepEqual([asked, tab.faults], [["/mine.html"], []]);
    },
  );
}
