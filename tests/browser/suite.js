// Tests that each get a fresh tab, and fail if the page has any fault.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startBrowser, startServer, Tab } from "./harness.js";

/** Starts a server with these options, and gives the function that declares a test of it. */
export async function suite(...options) {
  const browser = await startBrowser();
  after(() => browser.close());
  const server = await startServer(...options);
  after(() => server.stop());

  return (name, body, { device = {}, ...tabOptions } = {}) =>
    test(name, { timeout: 240_000 }, async (running) => {
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...device });
      running.after(() => context.close());
      const tabs = [];
      const open = async (address = server.address) => {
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
