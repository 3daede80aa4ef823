// Draws the arena from above and from the side.

import { cameraAbove, cameraBeside } from "./camera.js";
import { blank, byId, clamp } from "./dom.js";
import { ARMOUR, colourOf, COUNTER_WINDOW, GUARD, HITSTOP, STATES, TOKEN } from "./palette.js";
import { drawSightsAndRings, drawStoneAbove, drawStoneBeside } from "./scenery.js";
import { drawTags, drawWord } from "./tags.js";

/**
 * @import { Fighter, Recording } from "./recording.js"
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{scale: number, project: (at: number[]) => [number, number]}} Camera
 * @typedef {{frame: number, selected: number, zoom: number}} Viewpoint
 */

const RADIANS = Math.PI / 180;

/**
 * @param {Pen} pen
 * @param {[number, number]} a
 * @param {[number, number]} b
 * @param {number} radius
 */
function traceCapsule(pen, a, b, radius) {
  const angle = Math.atan2(b[1] - a[1], b[0] - a[0]);
  pen.beginPath();
  pen.arc(a[0], a[1], radius, angle + Math.PI / 2, angle - Math.PI / 2);
  pen.arc(b[0], b[1], radius, angle - Math.PI / 2, angle + Math.PI / 2);
  pen.closePath();
}

/**
 * Fills the path faintly, and outlines it.
 * @param {Pen} pen
 * @param {string} fill
 * @param {string} outline
 * @param {number} width
 */
function paint(pen, fill, outline, width = 2) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fill, outline, width];
  pen.fill();
  pen.stroke();
}

/**
 * The body has its fighter's colour, and is filled with that of its state.
 * @param {Pen} pen
 * @param {Fighter} fighter
 * @param {boolean} isSelected
 */
function paintBody(pen, { index, doing }, isSelected) {
  const isIdle = ["free", "guard", "dead"].includes(doing.state);
  pen.setLineDash(doing.invulnerable ? [4, 4] : []);
  paint(pen, isIdle ? `${colourOf(index)}26` : `${STATES[doing.state][0]}66`, doing.held ? HITSTOP : colourOf(index), isSelected ? 3 : 1.5);
  pen.setLineDash([]);
}

/**
 * The hurtbox and the parry that stand on this frame. A hurtbox that the fighter does not show is dashed.
 * @param {Fighter} fighter
 */
function guardsOf({ role, doing }) {
  const hurtbox = doing.hurtbox === null ? [] : [{ ...role.hurtboxes[doing.hurtbox], colour: GUARD, dashes: doing.guarding ? [] : [5, 4] }];
  const parry = doing.state === "parry" ? [{ ...role, arc: role.parry_arc ?? 0, colour: STATES.parry[0], dashes: [] }] : [];
  return [...hurtbox, ...parry];
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Recording} recording
 * @param {number} frame
 * @param {(at: number[]) => number} clarity
 */
function drawWeapons(pen, { scale, project }, recording, frame, clarity) {
  for (const { volumes, at } of recording.fighters(frame)) {
    volumes.forEach((volume, sample) => {
      pen.globalAlpha = clarity(at) * (sample === volumes.length - 1 ? 1 : 0.35);
      traceCapsule(pen, project(volume.slice(0, 3)), project(volume.slice(3, 6)), volume[6] * scale);
      paint(pen, `${STATES.active[0]}88`, STATES.active[0], 1.5);
    });
  }
  for (const shot of recording.projectiles(frame)) {
    // Its tail is the path that it took in this frame, or half a metre of it.
    const [x, y, z, radius, across, along, flown] = shot;
    const tail = [x - across * Math.max(flown, 0.5), y, z - along * Math.max(flown, 0.5)];
    pen.globalAlpha = clarity(shot);
    traceCapsule(pen, project(tail), project(shot), Math.max(1.5, (radius * scale) / 2));
    paint(pen, `${STATES.active[0]}88`, "transparent");
    traceCapsule(pen, project(shot), project(shot), Math.max(3, radius * scale));
    paint(pen, STATES.active[0], "#fff", 1);
  }
  pen.globalAlpha = 1;
}

/**
 * Lines a metre apart, or a power of ten of them when zoomed out. Answers the metres between lines.
 * @param {Pen} pen
 * @param {[number, number]} origin Where two lines cross.
 * @param {number} scale
 * @param {number} width
 * @param {number} height
 */
function drawGrid(pen, origin, scale, width, height) {
  const metres = 10 ** Math.max(0, Math.ceil(Math.log10(14 / scale)));
  const gap = metres * scale;
  pen.beginPath();
  for (let x = origin[0] % gap; x < width; x += gap) pen.rect(Math.round(x), 0, 1, height);
  for (let y = origin[1] % gap; y < height; y += gap) pen.rect(0, Math.round(y), width, 1);
  pen.fillStyle = "#1f2733";
  pen.fill();
  return metres;
}

export class Arena {
  #above = byId("above", HTMLCanvasElement);
  #side = byId("side", HTMLCanvasElement);
  /** Where each body was last drawn, for clicks. @type {Map<HTMLCanvasElement, [number, number][]>} */
  #places = new Map();

  /**
   * @param {(index: number) => void} select
   * @param {(factor: number) => void} zoom
   */
  constructor(select, zoom) {
    for (const canvas of [this.#above, this.#side]) {
      canvas.addEventListener("click", ({ offsetX, offsetY }) => {
        const gaps = (this.#places.get(canvas) ?? []).map(([x, y]) => Math.hypot(x - offsetX, y - offsetY));
        const least = gaps.reduce((a, b) => Math.min(a, b), 90);
        if (least < 90) select(gaps.indexOf(least));
      });
      canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
      });
    }
  }

  /**
   * @param {Recording} recording
   * @param {Viewpoint} view
   */
  draw(recording, view) {
    this.#drawAbove(recording, view);
    this.#drawSide(recording, view);
  }

  /**
   * @param {Recording} recording
   * @param {Viewpoint} view
   */
  #drawAbove(recording, view) {
    const { pen, width, height } = blank(this.#above);
    if (width === 0 || height === 0) return;
    const camera = cameraAbove(recording, view, width, height);
    const { scale, project } = camera;
    const metres = drawGrid(pen, project([0, 0, 0]), scale, width, height);
    const fighters = recording.fighters(view.frame);
    drawSightsAndRings(pen, camera, fighters, view.selected);
    drawStoneAbove(pen, camera, recording.scene(view.frame).arena);
    [pen.fillStyle, pen.textAlign] = ["#a5b0c0", "right"];
    pen.fillText(`${metres} m grid    +Z →    +X ↓`, width - 12, 21);

    for (const { at, doing } of fighters) {
      const granter = fighters[doing.token ?? -1];
      if (!granter) continue;
      pen.beginPath();
      for (const end of [at, granter.at]) pen.lineTo(...project(end));
      pen.setLineDash([3, 4]);
      paint(pen, "transparent", TOKEN);
    }
    for (const fighter of fighters.filter((it) => !it.doing.absent)) {
      const [[x, y], radius, angle] = [project(fighter.at), fighter.role.radius * scale, fighter.facing * RADIANS];
      pen.globalAlpha = fighter.doing.state === "dead" ? 0.3 : 1;
      for (const guard of guardsOf(fighter)) {
        const [reach, half] = [guard.radius * scale + 7, (guard.arc / 2) * RADIANS];
        pen.beginPath();
        pen.arc(x, y, reach, angle - half, angle + half);
        pen.setLineDash(guard.dashes);
        paint(pen, "transparent", guard.colour, 4);
      }
      traceCapsule(pen, [x, y], [x, y], radius);
      paintBody(pen, fighter, fighter.index === view.selected);
      pen.save();
      pen.translate(x, y);
      pen.rotate(angle);
      pen.beginPath();
      for (const [ahead, aside] of [[0.8, 0], [0.1, 0.4], [0.28, 0], [0.1, -0.4]]) pen.lineTo(ahead * radius, aside * radius);
      pen.fillStyle = fighter.doing.can_counter ? COUNTER_WINDOW : colourOf(fighter.index);
      pen.fill();
      pen.restore();
      if (fighter.doing.token !== null) {
        traceCapsule(pen, [x, y], [x, y], radius + 3);
        paint(pen, "transparent", TOKEN);
      }
      // In a group, each has the number that is on its card.
      if (fighters.length > 2 && radius > 5) drawWord(pen, String(fighter.index + 1), x - (Math.cos(angle) * radius) / 3, y - (Math.sin(angle) * radius) / 3 + 4, "#dde3ec");
    }
    drawWeapons(pen, camera, recording, view.frame, () => 1);
    const places = fighters.map((it) => project(it.at));
    const tags = fighters.map((fighter) => ({ fighter, x: places[fighter.index][0], y: places[fighter.index][1] - fighter.role.radius * scale - 12 }));
    drawTags(pen, recording, view, tags.filter((it) => it.fighter.index === view.selected || (it.fighter.doing.state !== "dead" && scale > 30)), places);
    this.#places.set(this.#above, places);
  }

  /**
   * @param {Recording} recording
   * @param {Viewpoint} view
   */
  #drawSide(recording, view) {
    const { pen, width, height } = blank(this.#side);
    if (width === 0 || height === 0) return;
    const camera = cameraBeside(recording, view, width, height);
    const { scale, project, depth, ground, along } = camera;
    const fighters = recording.fighters(view.frame);
    drawGrid(pen, [width / 2, ground], scale, width, ground);
    pen.fillStyle = "#1a212c";
    pen.fillRect(0, ground, width, height);
    pen.fillStyle = "#465268";
    pen.fillRect(0, ground, width, 1);
    drawStoneBeside(pen, camera, recording.scene(view.frame).arena);

    /** @param {number[]} at */
    const clarity = (at) => clamp(1.4 - Math.abs(depth(at)), 0.15, 1);
    const tags = [];
    for (const fighter of fighters.filter((it) => !it.doing.absent).toSorted((a, b) => clarity(a.at) - clarity(b.at))) {
      const { role, doing, at, index } = fighter;
      const [x, feet] = project(at);
      const ahead = Math.sin(fighter.facing * RADIANS) * along[0] + Math.cos(fighter.facing * RADIANS) * along[1];
      /** @type {(body: {radius: number, height: number}, more: number) => void} */
      const trace = (body, more) => {
        const [middle, half] = [feet - (body.height / 2) * scale, Math.max(0, body.height / 2 - body.radius) * scale];
        traceCapsule(pen, [x, middle - half], [x, middle + half], body.radius * scale + more);
      };
      pen.globalAlpha = (index === view.selected ? 1 : clarity(at)) * (doing.state === "dead" ? 0.3 : 1);
      pen.beginPath();
      pen.ellipse(x, ground + 1, role.radius * scale, 3, 0, 0, 2 * Math.PI);
      paint(pen, "#0008", "transparent");
      for (const guard of guardsOf(fighter)) {
        pen.save();
        if (guard.arc < 270) {
          pen.beginPath();
          pen.rect(x + Math.sign(ahead) * guard.radius * scale * 0.4, 0, ahead < 0 ? -width : width, height);
          pen.clip();
        }
        trace(guard, 7);
        pen.setLineDash(guard.dashes);
        paint(pen, "transparent", guard.colour, 4);
        pen.restore();
      }
      trace(role, 0);
      paintBody(pen, fighter, index === view.selected);
      const eye = /** @type {[number, number]} */ ([x + ahead * role.radius * scale * 0.5, feet - role.height * scale * 0.8]);
      traceCapsule(pen, eye, eye, Math.max(2, role.radius * scale * 0.13));
      paint(pen, doing.armoured ? ARMOUR : colourOf(index), "transparent");
      if (clarity(at) < 1 && index !== view.selected) continue;
      tags.push({ fighter, x, y: feet - role.height * scale - 14 });
      if (at[1] > 0) drawWord(pen, `${at[1].toFixed(2)} m up`, x, ground + 20, "#8d99ab");
    }
    drawWeapons(pen, camera, recording, view.frame, clarity);
    drawTags(pen, recording, view, tags);
    this.#places.set(this.#side, fighters.map(({ at, role }) => project([at[0], at[1] + role.height / 2, at[2]])));
  }
}
