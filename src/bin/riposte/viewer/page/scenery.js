// What lies on the ground under the fighters: walls, pillars, sight and ring places.

import { colourOf, STONE, STONE_EDGE } from "./palette.js";

/**
 * @import { Fighter, Walled } from "./recording.js"
 * @typedef {{scale: number, project: (at: number[]) => [number, number]}} Camera
 */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {number[]} at
 * @param {number} radius
 */
function traceCircle(pen, { scale, project }, at, radius) {
  const [x, y] = project(at);
  pen.moveTo(x + radius * scale, y);
  pen.arc(x, y, radius * scale, 0, 2 * Math.PI);
}

/**
 * Fills all that is outside the walls, and the pillars.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Walled} arena
 */
export function drawStoneAbove(pen, camera, { walls, pillars }) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [STONE, STONE_EDGE, 2];
  if (walls) {
    pen.beginPath();
    pen.rect(-9, -9, pen.canvas.clientWidth + 18, pen.canvas.clientHeight + 18);
    if ("radius" in walls) traceCircle(pen, camera, [0, 0, 0], walls.radius);
    else pen.rect(...camera.project([-walls.size[0] / 2, 0, -walls.size[1] / 2]), walls.size[1] * camera.scale, walls.size[0] * camera.scale);
    pen.fill("evenodd");
    pen.stroke();
  }
  pen.beginPath();
  for (const { at, radius } of pillars) traceCircle(pen, camera, at, radius);
  pen.stroke();
  pen.fill();
}

/**
 * Where a line along the ground enters and leaves the walls, in metres from the point `[x, z]`, which is inside them.
 * @param {NonNullable<Walled["walls"]>} walls
 * @param {number[]} point
 * @param {number[]} along
 */
function crossings(walls, point, along) {
  if ("radius" in walls) {
    const ahead = point[0] * along[0] + point[1] * along[1];
    const half = Math.sqrt(Math.max(0, ahead ** 2 + walls.radius ** 2 - point[0] ** 2 - point[1] ** 2));
    return [-ahead - half, -ahead + half];
  }
  /** @param {number} sign */
  const reach = (sign) => Math.min(...[0, 1].map((axis) => (walls.size[axis] / 2 - Math.sign(sign * along[axis]) * point[axis]) / Math.abs(along[axis])));
  return [-reach(-1), reach(1)];
}

/**
 * The walls that the plane of the view cuts, and the pillars near it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera & {ground: number, middle: number[], along: number[], depth: (at: number[]) => number}} camera
 * @param {Walled} arena
 */
export function drawStoneBeside(pen, { scale, project, ground, middle, along, depth }, { walls, pillars }) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [STONE, STONE_EDGE, 2];
  const width = pen.canvas.clientWidth;
  /** @type {(from: number, to: number) => void} */
  const column = (from, to) => {
    pen.fillRect(from, -9, to - from, ground + 9);
    pen.strokeRect(from, -9, to - from, ground + 9);
  };
  for (const { at, radius } of pillars) {
    pen.globalAlpha = Math.max(0, 1 - Math.max(0, Math.abs(depth(at)) - radius));
    column(project(at)[0] - radius * scale, project(at)[0] + radius * scale);
  }
  pen.globalAlpha = 1;
  const [left, right] = (walls ? crossings(walls, middle, along) : [-Infinity, Infinity]).map((metres) => width / 2 + metres * scale);
  if (left > 0) column(-9, left);
  if (right < width) column(right, width + 9);
}

/**
 * Each fighter's sight, and for the selected one the distance at which it loses its target. Each ring place, as a dashed circle.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Fighter[]} fighters
 * @param {number} selected
 */
export function drawSightsAndRings(pen, camera, fighters, selected) {
  /** @type {(at: number[], radius: number, dashes: number[]) => void} */
  const circle = (at, radius, dashes) => {
    pen.beginPath();
    traceCircle(pen, camera, at, radius);
    pen.setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  };
  pen.lineWidth = 1.5;
  for (const { index, role, at, doing, ringPlace } of fighters) {
    if (doing.state === "dead") continue;
    pen.strokeStyle = colourOf(index) + (index === selected ? "aa" : "55");
    if (role.sight) circle(at, role.sight, []);
    if (role.sight && index === selected) circle(at, 2 * role.sight, [2, 6]);
    const target = ringPlace && fighters[ringPlace[0]];
    if (!ringPlace || !target) continue;
    const place = [target.at[0] + ringPlace[1][0], 0, target.at[2] + ringPlace[1][1]];
    pen.strokeStyle = `${colourOf(index)}aa`;
    circle(place, role.radius + 0.12, [4, 4]);
  }
}
