// Opens the recording that is in the page or, if there is none, joins the live fight.

import { byId } from "./dom.js";
import { Recording } from "./recording.js";
import { Live } from "./live.js";
import { Screen } from "./screen.js";

/** @import { Heading, Chunk } from "./recording.js" */

/** @type {?({chunk: Chunk} & Heading)} */
const data = JSON.parse(byId("recording").textContent ?? "null");
if (data) {
  const recording = new Recording();
  recording.splice(data.chunk);
  const screen = new Screen(recording, data);
  // The address ends in the frame and the fighter, as in `#59/goblin`.
  const { roles } = recording.scene(recording.first);
  const names = roles.map((role) => encodeURIComponent(role.name));
  const follow = () => {
    const [, frame, name] = /^#(\d+)(?:\/(.+))?$/.exec(location.hash) ?? [];
    if (frame) screen.seek(Number(frame));
    if (names.includes(name)) screen.select(names.indexOf(name));
  };
  addEventListener("hashchange", follow);
  follow();
  let timer = 0;
  screen.hooks.drawn = () => {
    // Browsers allow only so many changes of the address in a second.
    timer ||= setTimeout(() => {
      timer = 0;
      history.replaceState(null, "", `#${screen.frame}/${names[screen.selected]}`);
    }, 100);
  };
} else {
  await Live.join();
}
