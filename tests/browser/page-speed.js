// Compares the single file's search with the program's, for docs/performance.md. It needs an idle machine.

import { POSITIONS, search } from "./engine.js";
import { startBrowser, startServer, writePage } from "./harness.js";

const NODES = 2_000_000;
const ROUNDS = 3;

/** Runs in the page, and notes the longest wait between two turns of its event loop. */
function watchPauses() {
  let last = performance.now();
  globalThis.longestPause = 0;
  setInterval(() => {
    globalThis.longestPause = Math.max(globalThis.longestPause, performance.now() - last);
    last = performance.now();
  });
}

const sites = [writePage(), await startServer()];
for (const name of ["Chromium", "Firefox"]) {
  const browser = await startBrowser(name);
  const pages = [];
  for (const { address } of sites) {
    const page = await browser.newPage();
    await page.goto(address);
    await page.locator("#analyse").uncheck();
    await search(page, POSITIONS[0], NODES);
    await page.evaluate(watchPauses);
    pages.push({ page, nodes: 0, seconds: 0 });
  }
  for (const sheet of Array(ROUNDS).fill(POSITIONS).flat()) {
    for (const side of pages) {
      const { nodes, seconds } = await search(side.page, sheet, NODES);
      side.nodes += nodes;
      side.seconds += seconds;
    }
  }
  const [file, native] = pages.map(({ nodes, seconds }) => Math.round(nodes / seconds));
  const pause = await pages[0].page.evaluate(() => Math.round(globalThis.longestPause));
  console.log(`${name}: ${file} nodes a second against ${native}, ${Math.round((100 * file) / native)}%`);
  console.log(`${name}: the page paused for ${pause} ms at most`);
  await browser.close();
}
for (const site of sites) await site.stop();
