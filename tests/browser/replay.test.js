// The page that `riposte run --html` writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clock, Desk, event, MARKUP } from "./desk.js";

function node(page, text) {
  return page.locator(".node").filter({ has: page.locator(".text").getByText(text, { exact: true }) });
}

/** How many pixels of a canvas have exactly that colour. */
function pixels(page, selector, [red, green, blue]) {
  return page.locator(selector).evaluate((canvas, wanted) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
  }, ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0);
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
