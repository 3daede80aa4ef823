// The page that `riposte sim --html` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Desk, faintTexts } from "./desk.js";

async function report(desk, args, options) {
  desk.run("sim", ...args, "--runs", "5", "--html", "report.html");
  const page = await desk.browser.newPage({ viewport: { width: 1366, height: 650 }, ...options });
  await page.goto(pathToFileURL(join(desk.folder, "report.html")).href);
  return page;
}

const GRID = [
  ["elite_goblin.yaml", "goblin_duel", "--against", "masher,turtle,parrier,juggler,poker", "--set", "characters.elite_goblin.health=60"],
  ["--sweep", "moves.poke_dash.damage=5,45,10", "--sweep", "moves.backswing.damage=5,10,20,40"],
].flat();

test("each bot has a small chart on a true axis, whose lines have names that do not touch", () =>
  Desk.with(async (desk) => {
    for (const colorScheme of ["light", "dark"]) {
      const page = await report(desk, GRID, { colorScheme });
      const charts = page.locator(".rates").first().locator("figure");
      assert.equal(await charts.count(), 5);
      assert.match(await charts.first().locator("figcaption").textContent(), /masher.*moves\.backswing\.damage/);
      const [five, ten, most] = await charts.first().locator("g").first().locator("circle").evaluateAll((all) => all.map((it) => it.cx.baseVal.value));
      assert.ok(Math.abs((most - five) / (ten - five) - 8) < 0.1);
      const names = await charts.first().locator("g text").evaluateAll((all) => all.map((it) => [it.textContent, Number(it.getAttribute("y"))]));
      assert.deepEqual(names.map(([name]) => name), ["5", "10", "20", "40"]);
      for (const a of names) assert.ok(names.every((b) => a === b || Math.abs(a[1] - b[1]) >= 12));

      assert.match(await page.textContent("#changes"), /--against masher,.* --set characters.elite_goblin.health=60/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.locator("tbody tr").nth(50).scrollIntoViewIfNeeded();
      assert.equal(Math.round((await page.locator("th").first().boundingBox()).y), 0);
      assert.deepEqual(await faintTexts(page), []);
    }
  }));

test("the rate is that of the scripted fighter's team or, with none, of each team", () =>
  Desk.with(async (desk) => {
    const headings = async () => (await report(desk, ["elite_goblin.yaml", "--sweep", "moves.poke_dash.damage=5,10"])).locator("h2", { hasText: "How often" }).allTextContents();
    desk.edit("elite_goblin.yaml", "player", "zed");
    desk.edit("knight.yaml", "player", "zed");
    assert.match((await headings()).join(), /^How often zeds? wins[^H]*$/);
    desk.edit("elite_goblin.yaml", ", script: [{at: 0, hold: attack}, {at: 105, release: attack}]", "");
    assert.equal((await headings()).length, 2);
  }));
