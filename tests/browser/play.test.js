// The page that `riposte play` serves.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { clock, Desk, event, MARKUP } from "./desk.js";

/** Holds attack from the start until the goblin counters, and answers the blocks that came before. */
async function blocksBeforeTheCounter(page) {
  await page.check("#major");
  await page.keyboard.down("j");
  await page.keyboard.press("r");
  await page.locator("#clock", { hasText: /frame +\d?\d \// }).waitFor();
  await event(page, "countered player").first().waitFor();
  await page.keyboard.up("j");
  await page.keyboard.press(" ");
  const events = await page.locator(".event").allTextContents();
  return events.slice(0, events.findIndex((it) => it.includes("countered"))).filter((it) => it.includes("blocked")).length;
}

async function exported(page) {
  await page.click("#export");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await page.keyboard.press("Escape");
  return readFileSync(await download.path(), "utf8");
}

test("keys attack, the goblin counters, and the fight becomes a test that passes", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml");
    assert.equal(await blocksBeforeTheCounter(page), 3);
    const yaml = await exported(page);
    assert.match(yaml, /event: countered, who: goblin, move: backswing/);
    desk.write("played.yaml", yaml);
    assert.match(desk.run("test", "played.yaml", "--only", "played"), /1 passed/);
    assert.ok(desk.requests.every((address) => address.startsWith(desk.address)));
  }));

test("an edit changes the fight, and a mistake is shown while the old content runs", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml");
    await page.keyboard.press(" ");
    await page.locator("#clock", { hasText: /\/ \d\d/ }).waitFor();
    desk.edit("elite_goblin.yaml", "hits: 3", "hits: 2");
    await page.getByText("Reloaded.").waitFor();
    await page.click("#unfold");
    await page.getByText("met_combo_limit: 2", { exact: true }).waitFor();

    desk.edit("knight.yaml", "health: 150", "helth: 150");
    await page.locator("#problems", { hasText: /knight\.yaml:\d+.*did you mean `health`/s }).waitFor();
    assert.equal(await blocksBeforeTheCounter(page), 2);
    desk.edit("knight.yaml", "helth: 150", "health: 151");
    await page.locator("#problems").waitFor({ state: "hidden" });
  }));

test("rewinding and fighting on drops what came after", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml");
    await blocksBeforeTheCounter(page);
    await page.locator("#scrub").fill("20");
    await page.keyboard.press("Enter");
    await event(page, "countered").waitFor({ state: "detached" });
    await page.locator("#clock", { hasText: /\/ 1\d\d/ }).waitFor();
    const yaml = await exported(page);
    assert.match(yaml, /at: 21, release: attack/);
    assert.equal(yaml.match(/event: blocked/g).length, 1);
  }));

test("a press keeps its own time, however late it is handled", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml");
    await page.keyboard.press(" ");
    await page.locator("#clock", { hasText: /\/ [2-9]\d/ }).waitFor();
    await page.evaluate(async () => {
      const now = performance.now();
      const send = (type, timeStamp) => dispatchEvent(Object.defineProperty(new KeyboardEvent(type, { code: "KeyK" }), "timeStamp", { value: timeStamp }));
      await new Promise(requestAnimationFrame);
      send("keydown", now - 9);
      send("keyup", now - 2);
    });
    await event(page, "playerlowered its guard").waitFor();
    const yaml = await exported(page);
    const [hold, release] = [...yaml.matchAll(/at: ([\d.]+)(ms)?, \w+: block/g)].map(([, at, unit]) => Math.round(unit ? at : (at * 1000) / 60));
    assert.equal(release - hold, 7);
  }));

test("a gamepad starts the fight, walks and attacks", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml");
    const hold = (button, axes) =>
      page.evaluate(([button, axes]) => {
        const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === button }));
        const pad = { buttons, axes, timestamp: performance.now() };
        navigator.getGamepads = () => [null, pad];
        dispatchEvent(new Event("gamepadconnected"));
      }, [button, axes]);
    await hold(9, [0.05, 0]);
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await hold(2, [0.5, 0]);
    await event(page, "began slash_1").first().waitFor();
    assert.match(await exported(page), /hold: attack.*walk: \[0, 0.5\]/s);
  }));

test("names stay text, a second page takes the fight over, and a stopped server is reported", () =>
  Desk.with(async (desk) => {
    desk.writeMarkup();
    const first = await desk.play("markup.yaml");
    await first.keyboard.press(" ");
    await first.keyboard.down("j");
    await event(first, `${MARKUP}blocked`).first().waitFor();
    desk.write("played.yaml", await exported(first));
    assert.match(desk.run("test", "played.yaml", "--only", "played"), /1 passed/);

    const second = await desk.open(desk.address);
    await first.getByText("The fight has moved to another page").waitFor();
    assert.equal((await clock(second)).last, (await clock(first)).last);
    desk.edit("markup.yaml", "frames: 100", `"${MARKUP}": 100`);
    await second.locator("#problems", { hasText: MARKUP }).waitFor();
    assert.deepEqual(await second.locator("b").allTextContents(), [MARKUP, "player"]);
    desk.server.kill();
    await second.getByText("has stopped").waitFor();
  }));

test("an enemy that is taken over has its tree's moves and only its own buttons, and can be played frame by frame", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml", "goblin_duel", "--as", "goblin");
    assert.match(await page.textContent("#bindings"), /K block.*1 air_roll.*jab_1/);
    assert.doesNotMatch(await page.textContent("#bindings"), /parry/);
    assert.equal(await page.textContent("#tree-title"), "player’s tree");
    await page.keyboard.down("k");
    for (const frame of [1, 2]) {
      await page.keyboard.press("ArrowRight");
      await page.locator("#clock", { hasText: `${frame} / ${frame} ` }).waitFor();
    }
    await event(page, "goblinraised its guard").waitFor();
  }));

for (const [file, encounter] of [["elite_goblin", "goblin_duel"], ["duellist", "duellist_duel"], ["warlord", "warlord_duel"], ["wolf_pack", "pack_fight"]]) {
  test(`running away does not keep the player safe in ${encounter}`, () =>
    Desk.with(async (desk) => {
      const page = await desk.play(`${file}.yaml`, encounter);
      await page.selectOption("#speed", "2");
      await page.keyboard.down("a");
      await page.keyboard.press(" ");
      await event(page, "playerwas hit by").first().waitFor();
      assert.ok((await clock(page)).last < 600);
    }));
}
