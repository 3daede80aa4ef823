// What stands over each fighter in the arena: its name, its bars and its latest contact. No two cover each other.

import { clamp, shortened } from "./dom.js";
import { colourOf, METER_COLOURS, TOKEN } from "./palette.js";

/**
 * @import { Fighter, Recording } from "./recording.js"
 * @typedef {{fighter: Fighter, x: number, y: number}} Tag `y` is its lower edge.
 */

/** Frames for which a contact's word stays up. */
const LINGER = 24;
const TAG_HEIGHT = 26;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} colour
 */
export function drawWord(pen, text, x, y, colour) {
  [pen.textAlign, pen.lineJoin, pen.lineWidth, pen.strokeStyle, pen.fillStyle] = ["center", "round", 4, "#151a22", colour];
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Recording} recording
 * @param {number} frame
 * @param {Tag} tag
 */
function drawTag(pen, recording, frame, { fighter: { index, role, health, maxHealth, meters, posture, combo, doing }, x, y }) {
  /** @type {[number, number, number, string][]} */
  const bars = [[health / maxHealth, y - 7, 4, colourOf(index)]];
  if (role.posture) bars.push([posture / role.posture, y - 2, 2, "#ffa94d"]);
  // Only the last meter that is not empty has room here. The card shows them all.
  const meter = meters.findLastIndex((value) => value > 0);
  if (meter >= 0) bars.push([meters[meter] / role.meters[meter][1], y + (role.posture ? 1 : -2), 2, METER_COLOURS[meter % METER_COLOURS.length]]);
  for (const [share, top, height, colour] of bars) {
    pen.fillStyle = "#39435a";
    pen.fillRect(x - 22, top, 44, height);
    pen.fillStyle = colour;
    pen.fillRect(x - 22, top, 44 * clamp(share, 0, 1), height);
  }
  drawWord(pen, shortened(role.name), x, y - 12, colourOf(index));
  if (combo > 0) drawWord(pen, `×${combo}`, x + 35, y, "#ffd257");
  if (doing.token !== null) drawWord(pen, "◆", x - 30, y, TOKEN);
  const recent = recording.events.slice(recording.firstEventFrom(frame - LINGER), recording.firstEventFrom(frame + 1));
  const own = recent.filter((event) => event.who === index && event.mark);
  const latest = own.at(-1);
  const contact = latest && latest.mark;
  if (!latest || !contact) return;
  // A launch or a guard break comes with the contact that dealt the damage.
  const damage = own.reduce((sum, event) => sum + (event.frame === latest.frame ? (event.damage ?? 0) : 0), 0);
  pen.save();
  pen.font = "700 15px system-ui, sans-serif";
  pen.globalAlpha *= Math.min(1, 2 - (2 * (frame - latest.frame)) / LINGER);
  drawWord(pen, contact[1] + (damage ? ` −${Number(damage.toFixed(4))}` : ""), x, y - 30 - (frame - latest.frame) / 2, contact[0]);
  pen.restore();
}

/**
 * Draws the selected fighter's tag, and then each that has room: first those of the token holders.
 * @param {CanvasRenderingContext2D} pen
 * @param {Recording} recording
 * @param {{frame: number, selected: number}} view
 * @param {Tag[]} tags
 * @param {[number, number][]} bodies Places that only the selected fighter's tag may cover.
 */
export function drawTags(pen, recording, { frame, selected }, tags, bodies = []) {
  const rank = (/** @type {Tag} */ { fighter }) => (fighter.index === selected ? 0 : fighter.doing.token === null ? 2 : 1);
  const width = pen.canvas.clientWidth;
  /** @type {(Tag & {half: number})[]} */
  const placed = [];
  for (const tag of tags.toSorted((a, b) => rank(a) - rank(b))) {
    const half = Math.max(38, pen.measureText(shortened(tag.fighter.role.name)).width / 2 + 3);
    const x = tag.x > 0 && tag.x < width ? clamp(tag.x, half, width - half) : tag.x;
    if (rank(tag) > 0 && bodies.some(([bodyX, bodyY]) => Math.abs(bodyX - x) < half + 4 && Math.abs(bodyY - tag.y + 12) < 22)) continue;
    if (placed.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - tag.y) > TAG_HEIGHT)) placed.push({ ...tag, x, half });
  }
  pen.globalAlpha = 1;
  for (const tag of placed.toReversed()) drawTag(pen, recording, frame, tag);
}
