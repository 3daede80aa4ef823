// A folder with a copy of the shipped files, the `riposte` command, and a headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const RIPOSTE = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/riposte");

export const MARKUP = "</script><b>";

function findChromium() {
  const found = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(found, "install Chromium, or set CHROMIUM to the path of a browser like it");
  return found;
}

export class Desk {
  folder = mkdtempSync(join(tmpdir(), "riposte-"));
  /** Errors that a page threw, and addresses that it asked for. */
  errors = [];
  requests = [];

  /** Runs `job` with a desk, and fails if a page threw. */
  static async with(job) {
    const desk = new Desk();
    cpSync("trees", desk.folder, { recursive: true });
    desk.browser = await chromium.launch({ executablePath: findChromium() });
    try {
      await job(desk);
      assert.deepEqual(desk.errors, []);
    } finally {
      await desk.browser.close();
      desk.server?.kill();
      rmSync(desk.folder, { recursive: true });
    }
  }

  run(...args) {
    return execFileSync(RIPOSTE, args, { cwd: this.folder, encoding: "utf8", maxBuffer: Infinity });
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  edit(name, from, to) {
    const text = readFileSync(join(this.folder, name), "utf8");
    assert.ok(text.includes(from));
    this.write(name, text.replaceAll(from, to));
  }

  /** Writes `markup.yaml`, in which all that can have any name has one that is markup. */
  writeMarkup() {
    const name = JSON.stringify(MARKUP);
    this.write(
      "markup.yaml",
      `include: [elite_goblin.yaml]
encounters:
  ${name}:
    frames: 100
    fighters:
      player: {character: knight, facing: ${name}, script: [{at: 0, hold: attack}]}
      ${name}: {character: elite_goblin, at: [0, 0, 1.4], facing: player, tree: {label: "<!-- ${MARKUP}", seq: [block: shield]}}`,
    );
  }

  async open(address, options = {}) {
    const page = await this.browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => this.errors.push(error));
    page.on("request", (request) => this.requests.push(request.url()));
    await page.goto(address);
    await page.locator("#clock", { hasText: "frame" }).waitFor();
    return page;
  }

  /** Opens the page that `riposte run` writes. */
  replay(args, options) {
    this.run("run", ...args, "--html", "fight.html");
    return this.open(pathToFileURL(join(this.folder, "fight.html")).href, options);
  }

  /** Opens the page that `riposte play` serves. */
  async play(...args) {
    this.server = spawn(RIPOSTE, ["play", ...args, "--no-open"], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(this.server.stdout, "data");
    this.address = /http\S+/.exec(line)[0];
    return this.open(this.address);
  }
}

/** The frame that the page shows once it has drawn what it was told, and its last. */
export async function clock(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const [, frame, last] = /(\d+) \/ (\d+)/.exec(await page.textContent("#clock")).map(Number);
  return { frame, last };
}

export function event(page, text) {
  return page.locator(".event", { hasText: text });
}
