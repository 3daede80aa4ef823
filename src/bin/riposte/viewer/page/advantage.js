// Frame advantage as it turned out: how much sooner the attacker could act than the defender.

/** @import { Recording, Happening } from "./recording.js" */

/** No advantage is given for a fighter who stays busy for more frames than this. */
const LONGEST = 600;

/**
 * The first frame after `from` on which a fighter was free or began something new, and whether it left a move early.
 * @param {Recording} recording
 * @param {number} index
 * @param {number} from
 */
function recovery(recording, index, from) {
  let [before, isCutShort] = [recording.fighter(from, index), false];
  for (let frame = from + 1; frame <= Math.min(recording.last, from + LONGEST); frame++) {
    const now = recording.fighter(frame, index);
    if (now.doing.state === "dead") break;
    if (now.doing.held) continue;
    const isOther = now.doing.move !== before.doing.move || now.moveFrame < before.moveFrame;
    isCutShort ||= isOther && before.doing.move !== null && !before.doing.ends;
    if (["free", "guard", "parry"].includes(now.doing.state) || (isOther && now.doing.move !== null)) return { frame, isCutShort };
    before = now;
  }
}

/**
 * As in "+3", or "+12*" if the attacker's move was cut short. Empty for other events, and while it is not yet known.
 * @param {Recording} recording
 * @param {Happening} contact
 */
export function advantage(recording, { event, frame, who, by }) {
  if (!["hit", "blocked", "parried"].includes(event) || who === null || by === null) return "";
  const [attacker, defender] = [by, who].map((index) => recovery(recording, index, frame));
  if (!attacker || !defender) return "";
  const frames = defender.frame - attacker.frame;
  return `${frames < 0 ? "−" : "+"}${Math.abs(frames)}${attacker.isCutShort ? "*" : ""}`;
}
