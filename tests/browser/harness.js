// The browsers, and the two forms of the page: a server, and a file.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const repository = resolve(import.meta.dirname, "../..");

export const program = (name) => join(process.env.CROWNHEAD_BIN ?? join(repository, "target/debug"), name);

const binary = program("crownhead-play");
// The user's own endgame tables would change the answers.
const env = { ...process.env, CROWNHEAD_CACHE: join(import.meta.dirname, "no-tables") };
const REPEATABLE = ["--seed", "1", "--time", "20ms"];

function findProgram(variable, names) {
  const places = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? places.find((place) => existsSync(place));
  assert.ok(found, `install ${names[0]}, or give its path in ${variable}`);
  return found;
}

export function startBrowser(name = "Chromium") {
  if (name === "Chromium") {
    const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
    return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  }
  const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } });
}

/** The single file, or null if the program was built without it. */
export function writePage(...options) {
  const folder = mkdtempSync(join(tmpdir(), "crownhead-"));
  const stop = () => rmSync(folder, { recursive: true });
  const path = join(folder, "page.html");
  const { status, stderr } = spawnSync(binary, ["page", ...options, "--out", path, ...REPEATABLE], {
    encoding: "utf8",
  });
  if (stderr.includes("--features page")) return stop() ?? null;
  assert.equal(status, 0, stderr);
  return { address: pathToFileURL(path).href, stop };
}

export const startServer = (...options) => startServerOf(binary, ...options);

export async function startServerOf(path, ...options) {
  const port = options.includes("--port") ? [] : ["--port", "0"];
  const command = ["web", ...options, ...port, "--no-open", ...REPEATABLE];
  const child = spawn(path, command, { env, stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  assert.match(String(address), /^http:/, `${path} web did not start`);
  return { address, stop: () => (child.kill(), exit) };
}
