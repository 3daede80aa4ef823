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

/** The program that an environment variable names, or else the first of `names` that is on the path. */
export function findBrowser(variable, ...names) {
  const found = process.env[variable] ?? process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  assert.ok(found, `install ${names[0]}, or set ${variable} to the path of a browser like it`);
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
    desk.browser = await chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium") });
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

  /** Starts `riposte play`. */
  async serve(...args) {
    this.server = spawn(RIPOSTE, ["play", ...args, "--no-open"], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(this.server.stdout, "data");
    this.address = /http\S+/.exec(line)[0];
  }

  /** Opens the page that it serves. */
  async play(...args) {
    await this.serve(...args);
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

/** How many pixels of a canvas have exactly that colour. */
export function pixels(page, selector, [red, green, blue]) {
  return page.locator(selector).evaluate((canvas, wanted) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
  }, ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0);
}

/** The texts of a page whose contrast with what is behind them is under 4.5:1. */
export function faintTexts(page) {
  return page.evaluate(() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const paint = (colour, alpha = 1) => {
      [pen.fillStyle, pen.globalAlpha] = [colour, alpha];
      pen.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((it) => (it <= 10 ? it / 3295 : ((it / 255 + 0.055) / 1.055) ** 2.4));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const hasText = (it) => [...it.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const shown = [...document.body.querySelectorAll(":not(:disabled)")].filter((it) => hasText(it) && it.checkVisibility());
    const isFaint = (element) => {
      const styles = [];
      for (let it = element; it; it = it.parentElement) styles.unshift(getComputedStyle(it));
      const back = [{ backgroundColor: "#fff" }, ...styles].map((it) => paint(it.backgroundColor)).at(-1);
      const ink = paint(element instanceof SVGElement ? styles.at(-1).fill : styles.at(-1).color, styles.reduce((all, it) => all * it.opacity, 1));
      return Math.max(back / ink, ink / back) < 4.5;
    };
    return shown.filter(isFaint).map((it) => it.textContent);
  });
}

/** The words that are written on a canvas when the page is next drawn, each with its middle and its width. */
export function wordsOn(page, id) {
  return page.evaluate(async (id) => {
    const [pen, words] = [document.getElementById(id).getContext("2d"), new Map()];
    pen.fillText = (text, x, y) => words.set(text, { text, x, y, width: pen.measureText(text).width });
    dispatchEvent(new Event("resize"));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    delete pen.fillText;
    return [...words.values()];
  }, id);
}
