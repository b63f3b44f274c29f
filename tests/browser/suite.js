// Tests that each get a fresh tab, and fail if the page has any fault.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startBrowser, startServer, writePage } from "./harness.js";
import { Tab } from "./tab.js";

/** Starts a server with these options, and gives the function that declares a test of it in Chromium. */
export async function suite(...options) {
  return suiteOf(await startServer(...options));
}

/** Gives the function that declares a test, in Chromium, of a server that is already running. */
export async function suiteOf(server) {
  after(() => server.stop());
  const browser = await startBrowser();
  after(() => browser.close());
  return declaring([{ browser, site: server, label: "" }]);
}

/**
 * Gives the function that declares a test in each browser, of both the server and the single file. The file also has
 * `otherGames`.
 */
export async function suiteEverywhere(opponent, otherGames, ...options) {
  const sites = {
    served: await startServer(opponent, ...options),
    "as a file": writePage(opponent, ...otherGames, ...options),
  };
  after(() => Promise.all(Object.values(sites).map((site) => site?.stop())));
  const settings = [];
  for (const name of ["Chromium", "Firefox"]) {
    const browser = await startBrowser(name);
    after(() => browser.close());
    for (const [form, site] of Object.entries(sites)) settings.push({ browser, site, label: ` (${name}, ${form})` });
  }
  return declaring(settings);
}

function declaring(settings) {
  return (name, body, { device = {}, ...tabOptions } = {}) => {
    for (const { browser, site, label } of settings) {
      const skip = !site && "crownhead-play was built without the feature page";
      test(name + label, { timeout: 240_000, skip }, async (running) => {
        const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...device });
        running.after(() => context.close());
        const tabs = [];
        const open = async (address = site.address) => {
          tabs.push(await Tab.open(context, address, tabOptions));
          return tabs.at(-1);
        };
        await body(await open(), open);
        assert.deepEqual(
          tabs.flatMap(({ faults }) => faults),
          [],
        );
      });
    }
  };
}
