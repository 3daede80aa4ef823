// Meters, hits and rules on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, Desk } from "./desk.js";

test("a deathblow shows the rule that made it, and the player's meters", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay(["sword_master.yaml", "--seed", "1"]);
    assert.equal(await page.locator(".card", { hasText: "player" }).locator(".gauges i").last().getAttribute("title"), "stamina 100 / 100");
    await page.locator(".card", { hasText: "master" }).click();
    const frame = desk.run("run", "sword_master.yaml", "--seed", "1", "--json").toString().split("\n").find((line) => line.includes("life_lost"));
    await page.locator("#scrub").fill(String(JSON.parse(frame ?? "").frame));
    await clock(page);
    for (const name of [/^deathblow/, /^second_life/]) {
      assert.equal(await page.locator(".node").filter({ has: page.locator(".text", { hasText: name }) }).getAttribute("data-status"), "success");
    }
    await page.locator(".event", { hasText: "rule deathblow change hit.damage of finisher from 120" }).first().waitFor();
  }));
