// Walls, pillars, rings, sight and pools on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, Desk, event, pixels } from "./desk.js";

const STONE = [0x2b, 0x31, 0x40];

/** The radii of the circles that are traced from above when the page is next drawn, in radii of a 0.35 m body. */
function circles(page) {
  return page.evaluate(async () => {
    const [pen, radii] = [document.getElementById("above").getContext("2d"), []];
    pen.arc = (_x, _y, radius) => radii.push(radius);
    dispatchEvent(new Event("resize"));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    delete pen.arc;
    return [...new Set(radii.map((it) => ((it / Math.min(...radii)) * 0.35).toFixed(2)))].sort((a, b) => a - b);
  });
}

test("the arena is drawn in both views, from a recording too, and a wall hit is listed", () =>
  Desk.with(async (desk) => {
    desk.write(
      "wall.yaml",
      `include: [pit_brawl.yaml]
encounters:
  wall:
    frames: 60
    arena: {size: [4, 5]}
    fighters:
      player: {character: pit_fighter, script: [{at: 0, play: boot}]}
      thug: {character: thug, at: [0, 0, 1.2], script: []}`,
    );
    desk.run("run", "wall.yaml", "--record", "wall.replay");
    const page = await desk.replay(["--replay", "wall.replay"]);
    await event(page, "was pushed into a wall by player").click();
    await clock(page);
    for (const view of ["#above", "#side"]) assert.ok((await pixels(page, view, STONE)) > 1000, view);
    assert.equal(await pixels(await desk.replay(["knight.yaml"]), "#above", STONE), 0);
  }));

test("sight, ring places and the pool of a token are shown", () =>
  Desk.with(async (desk) => {
    desk.write(
      "ring.yaml",
      `characters:
  player: {}
  guard: {sight: 4, tree: {with_token: {pool: ranged, do: {surround: 2}}}}
encounters:
  ring: {frames: 30, fighters: {guard: {character: guard, at: [0, 0, 3]}, player: {character: player}}}`,
    );
    const page = await desk.replay(["ring.yaml", "--why", "guard"]);
    await page.locator("#scrub").fill("20");
    await clock(page);
    assert.match(await page.locator(".card", { hasText: "guard" }).textContent(), /◆ ranged token/);
    const radii = await circles(page);
    for (const radius of ["0.47", "4.00", "8.00"]) assert.ok(radii.includes(radius), `${radius} in ${radii}`);
  }));
