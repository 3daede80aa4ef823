// Opens the recording that is in the page or, if there is none, joins the live fight.

import { byId } from "./dom.js";
import { Film } from "./film.js";
import { Live } from "./live.js";
import { Screen } from "./screen.js";

/** @import { Heading, Reel } from "./film.js" */

/** @type {?({reel: Reel} & Heading)} */
const recording = JSON.parse(byId("recording").textContent ?? "null");
if (recording) {
  const film = new Film();
  film.splice(recording.reel);
  const screen = new Screen(film, recording);
  // An address that ends in `#59` opens on that frame.
  const follow = () => /^#\d+$/.test(location.hash) && screen.seek(Number(location.hash.slice(1)));
  addEventListener("hashchange", follow);
  follow();
} else {
  await Live.join();
}
