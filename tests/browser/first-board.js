// Times the first board in a running Chromium. It needs an idle machine.

import { setTimeout as pause } from "node:timers/promises";

import { startBrowser, startServer } from "./harness.js";

const STARTS = 11;

/** Runs in the page, and notes the end of the first frame that has an element of this kind. */
function noteFrameWith(selector) {
  globalThis.shown = new Promise((resolve) => {
    const look = () => {
      if (document.querySelector(selector)) setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

/** Milliseconds from asking a new server for a file, in a new tab, to the frame that shows it. */
async function timeToShow(browser, file, selector) {
  const server = await startServer();
  const page = await browser.newPage();
  try {
    await page.addInitScript(noteFrameWith, selector);
    // The tab's own start would share the cores with the page.
    await pause(1000);
    await page.goto(server.address + file);
    return await page.evaluate(() => globalThis.shown);
  } finally {
    await page.close();
    await server.stop();
  }
}

const browser = await startBrowser();
for (const [what, file, selector] of [
  ["the board", "", ".piece"],
  ["the icon alone", "icon.svg", "svg"],
]) {
  const times = [];
  while (times.length < STARTS) times.push(Math.round(await timeToShow(browser, file, selector)));
  times.sort((a, b) => a - b);
  console.log(`${what}: ${times[(STARTS - 1) / 2]} ms (${times[0]} to ${times.at(-1)})`);
}
await browser.close();
