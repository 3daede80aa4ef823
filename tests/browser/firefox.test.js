// Each page opens and works in Firefox. Playwright drives only its own build of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Desk, findBrowser } from "./desk.js";

test("a replay, a report and a live fight work in Firefox", () =>
  Desk.with(async (desk) => {
    desk.run("run", "elite_goblin.yaml", "--html", "fight.html");
    desk.run("sim", "elite_goblin.yaml", "--runs", "5", "--sweep", "moves.poke_dash.damage=5,45", "--html", "report.html");
    await desk.serve("elite_goblin.yaml");
    const firefox = await puppeteer.launch({ browser: "firefox", executablePath: findBrowser("FIREFOX", "firefox-esr", "firefox") });
    try {
      const page = await firefox.newPage();
      page.on("pageerror", (error) => desk.errors.push(error));
      await page.setViewport({ width: 1366, height: 650 });
      const shows = (selector, text) => page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent.includes(text), {}, selector, text);

      await page.goto(`${pathToFileURL(join(desk.folder, "fight.html")).href}#58`);
      await shows("#clock", "58 /");
      await page.keyboard.press("ArrowRight");
      await shows("#source", "counter");
      assert.ok(await page.$eval("#above", (it) => it.getContext("2d").getImageData(0, 0, it.width, it.height).data.includes(0x9f)));

      await page.goto(pathToFileURL(join(desk.folder, "report.html")).href);
      assert.ok(await page.$eval("polyline", (it) => it.getBoundingClientRect().width > 100 && getComputedStyle(it).stroke !== "none"));

      await page.goto(desk.address);
      await shows("#banner", "Press Space");
      await page.keyboard.down("j");
      await page.keyboard.press(" ");
      await shows("#events", "countered player");
    } finally {
      await firefox.close();
    }
  }));
