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
    desk.edit("elite_goblin.yaml", "resistance: 1, arc: 120", "resistance: 0.9, arc: 120");
    assert.throws(() => desk.run("test", "played.yaml", "--only", "played"), ({ stdout }) => /damage is/.test(stdout));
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
    assert.equal(yaml.match(/event: blocked, who/g).length, 1);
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
        const pad = { buttons, axes, mapping: "standard", timestamp: performance.now() };
        const pedals = { buttons: [], axes: [-1, -1], mapping: "", timestamp: 0 };
        navigator.getGamepads = () => [null, pedals, pad];
        dispatchEvent(new Event("gamepadconnected"));
      }, [button, axes]);
    await hold(9, [0.05, 0]);
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await hold(2, [0.5, 0]);
    await event(page, "began slash_1").first().waitFor();
    const yaml = await exported(page);
    assert.match(yaml, /hold: attack.*walk: \[0, 0.5\]/s);
    assert.doesNotMatch(yaml, /walk: \[-1/);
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
    await desk.serve("warlord.yaml", "--port", new URL(desk.address).port);
    await second.locator(".card", { hasText: "warlord" }).waitFor();
  }));

test("an enemy that is taken over has its tree's moves and only its own buttons, and can be played frame by frame", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("elite_goblin.yaml", "goblin_duel", "--as", "goblin");
    assert.match(await page.textContent("#bindings"), /K block.*1 air_roll.*jab_1/);
    assert.doesNotMatch(await page.textContent("#bindings"), /parry|attack/);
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

async function stepTo(page, frame) {
  await page.keyboard.press("ArrowRight");
  await page.locator("#clock", { hasText: new RegExp(` ${frame} / ${frame} `) }).waitFor();
}

test("a key that is held while paused acts once, and the fight goes on after the list of keys", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("warlord.yaml");
    await page.keyboard.down("l");
    for (const frame of [1, 2, 3]) await stepTo(page, frame);
    await page.keyboard.up("l");
    await page.keyboard.press("Home");
    await page.keyboard.down("1");
    await event(page, "playerbegan a parry").waitFor();
    await page.keyboard.press("Enter");
    await event(page, "playerbegan a parry").waitFor({ state: "detached" });
    await event(page, "playerbegan").waitFor();
    await page.click("#help");
    await page.getByRole("button", { name: "Close" }).click();
    await page.keyboard.press(" ");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await page.uncheck("#lock");
    await page.locator("#clock", { hasText: new RegExp(`/ (?!${(await clock(page)).last} )`) }).waitFor();
    await page.waitForTimeout(100);
    const yaml = await exported(page);
    assert.equal(yaml.match(/play: /g).length, 1);
    assert.match(yaml, /face: target.*face: -?\d/s);
  }));

test("the page says when a tree starts again, and follows a renamed var, character and encounter", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("duellist.yaml", "three_deflects");
    for (const frame of [1, 2]) await stepTo(page, frame);
    desk.edit("duellist.yaml", "three_deflects", "deflects");
    desk.edit("duellist.yaml", "skill", "talent");
    await page.locator("#notice", { hasText: "Reloaded. Places" }).waitFor();
    assert.equal(await page.inputValue("#encounter"), "deflects");
    desk.write("played.yaml", await exported(page));
    assert.match(desk.run("test", "played.yaml", "--only", "played"), /1 passed/);

    desk.edit("duellist.yaml", "  duellist:\n    or:\n", "  duellist:\n    or:\n      - airborne\n");
    await page.locator("#notice", { hasText: "The tree of duellist has a new shape" }).waitFor();
    desk.edit("duellist.yaml", "character: knight", "character: turtle");
    desk.edit("duellist.yaml", "character: duellist", "character: fencer");
    desk.edit("duellist.yaml", "characters:\n  duellist:", "characters:\n  fencer:");
    await page.locator("#problems", { hasText: "Restart to use the edit" }).waitFor();
    desk.write("played.yaml", await exported(page));
    assert.match(desk.run("test", "played.yaml", "--only", "played"), /1 passed/);
  }));

test("another encounter can be chosen, and a death in a group is announced", () =>
  Desk.with(async (desk) => {
    desk.write(
      "two.yaml",
      `include: [wolf_pack.yaml]
encounters:
  alone: {fighters: {player: {character: knight}}}
  doomed:
    fighters:
      player: {character: knight, team: us, start: {health: 1}}
      friend: {character: knight, team: us, at: [50, 0, 0]}
      wolf: {character: wolf, at: [0, 0, 1.5], facing: player}`,
    );
    const page = await desk.play("two.yaml");
    await page.selectOption("#encounter", "doomed");
    await page.locator("#tree-title", { hasText: "wolf" }).waitFor();
    await page.keyboard.press(" ");
    await page.locator("#banner", { hasText: "You died. Press R" }).waitFor();
    await page.selectOption("#encounter", "alone");
    await page.locator("#own", { hasText: "150 / 150" }).waitFor();
  }));

test("the player's health and a whole error are in sight in a small window", () =>
  Desk.with(async (desk) => {
    const page = await desk.play("wolf_pack.yaml");
    desk.edit("knight.yaml", "posture_damage: 8", "posture_damge: 8");
    await page.locator("#problems", { hasText: "did you mean" }).waitFor();
    for (const width of [1366, 683]) {
      await page.setViewportSize({ width, height: 650 });
      const [own, box] = await Promise.all(["#own", "#problems"].map((it) => page.locator(it).boundingBox()));
      assert.ok([own, box].every((it) => it.y + it.height <= 650 && it.x + it.width <= width));
      assert.ok(own.x + own.width < box.x || own.y + own.height < box.y);
      assert.ok(await page.locator("#problems").evaluate((it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight));
    }
  }));
