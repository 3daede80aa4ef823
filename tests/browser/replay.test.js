// The page that `riposte run --html` writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, Desk, event, faintTexts, MARKUP, pixels, wordsOn } from "./desk.js";

function node(page, text) {
  return page.locator(".node").filter({ has: page.locator(".text").getByText(text, { exact: true }) });
}

test("after the third block, the counter branch runs", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay(["elite_goblin.yaml"]);
    await page.locator("#scrub").fill("53");
    await event(page, "blocked player's slash_3").click();
    assert.equal((await clock(page)).frame, 54);
    assert.match(await page.locator(".card", { hasText: "goblin" }).textContent(), /combo 3 \/ 9/);
    assert.equal(await node(page, "counter").getAttribute("data-status"), null);

    await page.keyboard.press("ArrowRight");
    await page.getByText("in hit-stop; as on frame 54").waitFor();
    await page.keyboard.press("ArrowDown");
    assert.equal((await clock(page)).frame, 59);
    for (const text of ["counter_on_combo", "counter"]) assert.equal(await node(page, text).getAttribute("data-status"), "running");
    assert.equal(await node(page, "air_burst").getAttribute("data-status"), "failure");
    await node(page, "counter_on_combo").hover();
    await page.locator("#source", { hasText: /elite_goblin\.yaml:24 .*- counter_on_combo:/s }).waitFor();

    assert.equal(await node(page, "met_combo_limit: 3").count(), 0);
    await page.click("#unfold");
    await node(page, "met_combo_limit: 3").filter({ hasText: "combo is 3, the limit is 3" }).waitFor();
    assert.equal(await page.textContent("#vars"), "wary is false");
    assert.equal(desk.requests.length, 1);
  }));

test("guards and hit volumes are drawn on the frames that have them, in both views", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay(["elite_goblin.yaml"]);
    const [guard, volume] = [[0x8f, 0xd3, 0xff], [0xf0, 0x50, 0x6e]];
    for (const [frame, guarded, striking] of [[9, true, false], [10, true, true], [140, false, false]]) {
      await page.locator("#scrub").fill(String(frame));
      await clock(page);
      for (const view of ["#above", "#side"]) {
        const seen = [(await pixels(page, view, guard)) > 100, (await pixels(page, view, volume)) > 20];
        assert.deepEqual(seen, [guarded, striking], `${view} on frame ${frame}`);
      }
    }
  }));

test("it plays, pauses, slows and steps by key and by button, within --frames", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay(["elite_goblin.yaml", "juggle", "--frames", "20..60"]);
    assert.deepEqual(await clock(page), { frame: 20, last: 60 });
    for (const [key, frame] of [["ArrowLeft", 20], ["Shift+ArrowRight", 30], ["ArrowLeft", 29], ["End", 60], ["Home", 20]]) {
      await page.keyboard.press(key);
      assert.equal((await clock(page)).frame, frame, key);
    }
    await page.click("#forward");
    assert.equal((await clock(page)).frame, 21);
    await page.keyboard.press("-");
    assert.equal(await page.inputValue("#speed"), "0.5");
    await page.keyboard.press(" ");
    await page.locator("#clock", { hasText: "60 / 60" }).waitFor();
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.getByRole("button", { name: "Pause" }).click();
    const { frame } = await clock(page);
    assert.ok(frame < 60 && (await clock(page)).frame === frame);
  }));

test("a minute of ten fighters keeps only what is in sight in the document", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay([`${process.cwd()}/tests/fixtures/ten.yaml`]);
    await page.keyboard.press("End");
    assert.equal((await clock(page)).frame, 3599);
    await event(page, "It ends with no winner.").waitFor();
    assert.ok((await page.locator(".event").count()) < 40);
    await page.keyboard.press("]");
    await page.locator("#tree-title", { hasText: "enemy_2" }).waitFor();
  }));

test("a name that is markup stays text", () =>
  Desk.with(async (desk) => {
    desk.writeMarkup();
    const page = await desk.replay(["markup.yaml"]);
    await event(page, `${MARKUP}blocked player's slash_1`).first().waitFor();
    assert.equal(await page.textContent("#title"), MARKUP);
    assert.deepEqual(await page.locator("b").allTextContents(), [MARKUP, "player"]);
    assert.equal(await node(page, `<!-- ${MARKUP} (seq)`).count(), 1);
  }));

const SCENES = `moves:
  poke: {windup: 5, active: 2, recovery: 10, reach: 1.5, damage: 7, hitstun: 20, hitstop: 3, cancel: [9, 17]}
  toss: {extends: poke, launch: 4}
  crush: {extends: poke, posture_damage: 10}
  dart: {kind: projectile, active: 1, speed: 600, reach: 9, damage: 1}
characters: {a: {}, b: {posture: {max: 10}}}
encounters:
  e:
    frames: 100
    fighters:
      a: {character: a, script: [{at: 0, play: poke}]}
      b: {character: b, at: [0, 0, 1.5]}`;

function scene(desk, script, ...more) {
  desk.write("scenes.yaml", SCENES);
  return desk.replay(["scenes.yaml", "--set", `encounters.e.fighters.a.script=[${script}]`, ...more]);
}

test("the meter gives the advantage that `frames` predicts, and marks a move that was cut short", () =>
  Desk.with(async (desk) => {
    const meter = async (script) => (await scene(desk, script)).locator(".fighter canvas").first().getAttribute("aria-label");
    const plain = await meter("{at: 0, play: poke}");
    const { on_hit } = desk.run("frames", "scenes.yaml", "--json").trim().split("\n").map(JSON.parse).find((it) => it.move === "poke");
    assert.equal(plain, `Frame meter, +${on_hit} on frame 5`);
    assert.equal(await meter("{at: 0, play: poke}, {at: 13, play: dart}").then((it) => /\+\d+\* on frame 5/.test(it)), true);
  }));

test("a launch shows its damage, a guard break its state, a short flight its projectile, and a miss its distance", () =>
  Desk.with(async (desk) => {
    const at = async (move, frame, ...more) => {
      const page = await scene(desk, `{at: 0, play: ${move}}`, ...more);
      await page.locator("#scrub").fill(String(frame));
      await clock(page);
      return page;
    };
    assert.ok((await wordsOn(await at("toss", 6), "side")).some(({ text }) => text === "launched −7"));
    assert.match(await (await at("crush", 20)).locator(".card").last().textContent(), /guard broken/);
    assert.ok((await pixels(await at("dart", 0), "#above", [0xf0, 0x50, 0x6e])) > 20);
    const page = await at("poke", 6, "--set", "moves.poke.reach=1");
    await event(page, "had poke miss b by 0.15 m").waitFor();
    assert.match(await page.textContent("#subtitle"), /--set moves.poke.reach=1$/);
  }));

test("the address follows the frame and the fighter, and the heading names a stand-in", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay(["elite_goblin.yaml", "--against", "turtle"]);
    assert.match(await page.textContent("#subtitle"), /--against turtle/);
    await page.locator("#scrub").fill("42");
    await page.keyboard.press("]");
    await page.waitForURL(/#42\/player$/);
    const copy = await desk.open(page.url());
    assert.deepEqual([(await clock(copy)).frame, await copy.textContent("#tree-title")], [42, "player’s tree"]);
  }));

test("in a fight of twenty with long names, each has a name and a number, and the token can be followed", () =>
  Desk.with(async (desk) => {
    const place = (index) => [Math.sin(index / 3) * 4, 0, Math.cos(index / 3) * 4].map((it) => it.toFixed(2));
    const wolves = Array.from({ length: 19 }, (_, index) => `grey_wolf_of_the_northern_pass_${index}: {character: wolf, at: [${place(index)}]}`);
    desk.write("twenty.yaml", `include: [wolf_pack.yaml]\nencounters: {e: {frames: 100, fighters: {player: {character: knight}, ${wolves}}}}`);
    const page = await desk.replay(["twenty.yaml", "--frames", "20.."]);
    await page.getByRole("button", { name: /^19 grey_wolf_of_the_northern_pass_9/ }).click();
    await clock(page);
    for (const view of ["above", "side"]) {
      const names = (await wordsOn(page, view)).filter(({ text }) => text.startsWith("grey"));
      assert.ok(names.some(({ text }) => text.endsWith("pass_9")));
      for (const a of names) assert.ok(names.every((b) => a === b || Math.abs(a.y - b.y) > 12 || Math.abs(a.x - b.x) > (a.width + b.width) / 2));
    }
    assert.ok((await pixels(page, "#above", [0xff, 0xd2, 0x57])) > 20);
  }));

test("a fold keeps the focus, a reason is whole and has the user's own line, and all text can be read", () =>
  Desk.with(async (desk) => {
    const page = await desk.replay(["elite_goblin.yaml"], { viewport: { width: 1366, height: 650 } });
    await page.locator("#scrub").fill("55");
    const fold = node(page, "counter_on_combo").locator("button");
    await fold.focus();
    await page.keyboard.press("Enter");
    assert.deepEqual(await page.evaluate(() => [document.activeElement.ariaExpanded, document.activeElement.ariaLabel.slice(0, 21)]), ["true", "Fold counter_on_combo"]);
    await page.click("#unfold");
    await node(page, "met_combo_limit: 3").hover();
    await page.locator("#source", { hasText: /^elite_goblin\.yaml:\d+ +met_combo_limit: 3.*- counter_on_combo:/s }).waitFor();
    assert.ok(await page.locator("#source").evaluate((it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight));
    assert.deepEqual(await faintTexts(page), []);
  }));
