// Where the two views look. It depends on the frame alone, so a frame looks the same however it is reached.

/** @import { Fighter, Recording } from "./recording.js" */

/** Metres from the selected fighter within which others are kept in view. */
const NEAR = 8;

/**
 * The mean of what `measure` answers over the last half second, which keeps the view from jumping.
 * @param {Recording} recording
 * @param {number} frame
 * @param {(fighters: Fighter[]) => number[]} measure
 */
function smoothed(recording, frame, measure) {
  const samples = Array.from({ length: 24 }, (_, ago) => measure(recording.fighters(Math.max(recording.first, frame - ago))));
  return samples[0].map((_, column) => samples.reduce((sum, sample) => sum + sample[column], 0) / samples.length);
}

/**
 * @param {number[]} values
 * @returns {[number, number]} The middle and the extent.
 */
function spread(values) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return [(least + most) / 2, most - least];
}

/**
 * Frames the selected fighter, its partner and those near it. +Z is to the right and +X is down.
 * @param {Recording} recording
 * @param {{frame: number, selected: number, zoom: number}} view
 * @param {number} width
 * @param {number} height
 */
export function cameraAbove(recording, { frame, selected, zoom }, width, height) {
  const [z, across, x, down, ownZ, ownX] = smoothed(recording, frame, (fighters) => {
    const { at } = fighters[selected];
    const others = fighters.filter((it) => it.doing.state !== "dead" && Math.hypot(it.at[0] - at[0], it.at[2] - at[2]) < NEAR);
    const shown = [fighters[selected], partnerOf(fighters, selected), ...others];
    return [...spread(shown.map((it) => it.at[2])), ...spread(shown.map((it) => it.at[0])), at[2], at[0]];
  });
  const scale = Math.min(width / (across + 3.6), height / (down + 3.6)) * zoom;
  const pull = Math.max(0, 1 - 1 / zoom);
  const [midZ, midX] = [z + (ownZ - z) * pull, x + (ownX - x) * pull];
  /** @type {(at: number[]) => [number, number]} */
  const project = (at) => [width / 2 + (at[2] - midZ) * scale, height / 2 + (at[0] - midX) * scale];
  return { scale, project };
}

/**
 * The fighter that the side view pairs with the selected one: the nearest from another team.
 * @param {Fighter[]} fighters
 * @param {number} selected
 */
function partnerOf(fighters, selected) {
  const me = fighters[selected];
  /** @param {Fighter} it */
  const rank = (it) => {
    const isAside = it.role.is_prop || it.doing.state === "dead" || (it.role.team !== null && it.role.team === me.role.team);
    return it === me ? Infinity : Math.hypot(it.at[0] - me.at[0], it.at[2] - me.at[2]) + (isAside ? 1e6 : 0);
  };
  return fighters.reduce((best, it) => (rank(it) < rank(best) ? it : best));
}

/**
 * Looks square on at the line between the selected fighter and its partner.
 * @param {Recording} recording
 * @param {{frame: number, selected: number, zoom: number}} view
 * @param {number} width
 * @param {number} height
 */
export function cameraBeside(recording, { frame, selected, zoom }, width, height) {
  const start = recording.fighters(recording.first);
  const [x, z, dx, dz, top] = smoothed(recording, frame, (fighters) => {
    // Whoever began on the left stays there.
    const pair = [fighters[selected], partnerOf(fighters, selected)];
    const [left, right] = pair.sort((a, b) => start[a.index].at[2] - start[b.index].at[2] || a.index - b.index);
    const heads = pair.map((it) => it.at[1] + it.role.height);
    const middle = [0, 2].map((axis) => (left.at[axis] + right.at[axis]) / 2);
    return [...middle, right.at[0] - left.at[0], right.at[2] - left.at[2], Math.max(...heads)];
  });
  const gap = Math.hypot(dx, dz);
  const along = gap > 0.01 ? [dx / gap, dz / gap] : [0, 1];
  const ground = height * 0.78;
  const scale = Math.min(width / (gap + 3.6), ground / (top + 1.4)) * zoom;
  /** @type {(at: number[]) => [number, number]} */
  const project = (at) => [width / 2 + ((at[0] - x) * along[0] + (at[2] - z) * along[1]) * scale, ground - at[1] * scale];
  /** Metres behind the plane of the pair. @param {number[]} at */
  const depth = (at) => (at[2] - z) * along[0] - (at[0] - x) * along[1];
  return { scale, project, depth, ground, along, middle: [x, z] };
}
