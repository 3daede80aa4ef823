// Makes the README's picture: the goblin's counter, as it strikes.

import { clock, Desk } from "./desk.js";

await Desk.with(async (desk) => {
  const page = await desk.replay(["elite_goblin.yaml"], { viewport: { width: 1360, height: 740 }, deviceScaleFactor: 1.5 });
  await page.locator("#scrub").fill("65");
  await page.locator("#scrub").blur();
  await clock(page);
  await page.screenshot({ path: "docs/counter.png" });
});
