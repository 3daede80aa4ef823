// A card and a frame meter for each fighter.

import { advantage } from "./advantage.js";
import { blank, byId, make, setText, shortened } from "./dom.js";
import { ARMOUR, colourOf, COUNTER_WINDOW, FORCED, HITSTOP, INVULNERABLE, METER_COLOURS, STATES, TOKEN } from "./palette.js";

/** @import { Doing, Fighter, Recording, Role } from "./recording.js" */

/** Pixels for a frame. */
const CELL = 8;
const ROW_HEIGHT = 50;

/** @param {Doing} doing */
function cellColour(doing) {
  return doing.held ? HITSTOP : STATES[doing.state][0];
}

/** @param {Fighter} fighter */
function describe({ doing, moveFrame }) {
  const token = doing.token === null ? [] : [doing.pool ? `◆ ${doing.pool} token` : "◆ token"];
  const move = doing.move === null ? [] : [`${doing.move} ${moveFrame}`];
  const state = doing.absent ? "not there" : doing.held ? "hit-stop" : doing.forced ? "forced" : STATES[doing.state][1];
  return [...token, ...move, ...(doing.hit ? [`hit ${doing.hit + 1}`] : []), state].join(" · ");
}

class Meter {
  #name = make("b", "");
  #numbers = make("span", "numbers");
  #doing = make("span", "doing");
  #combo = make("span", "combo");
  #bars = [make("i", ""), make("i", "")];
  #gauges = make("div", "gauges");
  card = make("button", "card", make("p", "", this.#name, this.#numbers), make("div", "bars", ...this.#bars, this.#gauges), make("p", "", this.#doing, this.#combo));
  canvas = make("canvas", "");
  /** The frame at the left edge. */
  left = 0;

  /**
   * @param {Role} role
   * @param {string} number
   */
  name(role, number) {
    [this.card.title, this.#name.dataset.number] = [`${role.name}, a ${role.character}`, number];
    this.#name.ariaLabel = number + role.name;
    setText(this.#name, shortened(role.name));
    this.#gauges.replaceChildren(...role.meters.map(() => make("i", "")));
    this.#gauges.hidden = role.meters.length === 0;
  }

  /**
   * @param {Fighter} fighter
   * @param {{selected: number, player: number}} view
   */
  fill(fighter, { selected, player }) {
    const { role, health, maxHealth, meters, posture, combo } = fighter;
    this.card.ariaPressed = String(fighter.index === selected);
    this.card.classList.toggle("yours", fighter.index === player);
    setText(this.#numbers, `${health} / ${maxHealth}${role.posture ? ` · posture ${Math.round(posture)}` : ""}`);
    setText(this.#doing, describe(fighter));
    setText(this.#combo, combo > 0 ? `combo ${combo}${role.combo_limit === null ? "" : ` / ${role.combo_limit}`}` : "");
    this.#bars[0].style.setProperty("--share", String(health / maxHealth));
    this.#bars[1].style.setProperty("--share", String(role.posture ? posture / role.posture : 0));
    this.#bars[1].hidden = !role.posture;
    role.meters.forEach(([name, max], index) => {
      const gauge = /** @type {HTMLElement} */ (this.#gauges.children[index]);
      gauge.title = `${name} ${meters[index]} / ${max}`;
      gauge.style.setProperty("--share", String(meters[index] / max));
      gauge.style.setProperty("--colour", METER_COLOURS[index % METER_COLOURS.length]);
    });
  }

  /**
   * @param {Recording} recording
   * @param {number} now
   * @param {number} index
   */
  draw(recording, now, index) {
    const { pen, width, height } = blank(this.canvas);
    const cells = Math.ceil(width / CELL);
    this.left = Math.max(recording.first, now - Math.floor(cells * 0.65));
    const right = Math.min(recording.last, this.left + cells);
    /** @param {number} frame */
    const xOf = (frame) => (frame - this.left) * CELL + 4;
    /** @param {number} frame */
    const doingOn = (frame) => recording.fighter(frame, index).doing;
    pen.font = "600 10px system-ui, sans-serif";

    for (let frame = this.left; frame <= right; frame++) {
      const doing = doingOn(frame);
      pen.fillStyle = cellColour(doing);
      pen.fillRect(xOf(frame), 17, CELL - 1, 19);
      pen.fillStyle = doing.invulnerable ? INVULNERABLE : ARMOUR;
      if (doing.invulnerable || doing.armoured) pen.fillRect(xOf(frame), 14, CELL, 2);
      pen.fillStyle = TOKEN;
      if (doing.token !== null) pen.fillRect(xOf(frame), 17, CELL, 2);
      pen.fillStyle = FORCED;
      if (doing.forced) pen.fillRect(xOf(frame), 34, CELL, 2);
      pen.fillStyle = COUNTER_WINDOW;
      if (doing.can_counter) pen.fillRect(xOf(frame), 37, CELL, 3);
    }
    // Each run of one colour shows its length at its end, and each move its name at its start.
    let named = { start: 0, end: 0 };
    for (let frame = this.left; frame <= right; frame++) {
      const { doing, moveFrame } = recording.fighter(frame, index);
      const before = frame > this.left ? recording.fighter(frame - 1, index) : undefined;
      if (doing.move !== null && (before?.doing.move !== doing.move || before.moveFrame > moveFrame)) {
        // A name that has no room gives way to the next.
        pen.clearRect(xOf(frame) < named.end ? named.start : width, 0, width, 14);
        named = { start: xOf(frame), end: xOf(frame) + pen.measureText(doing.move).width + 4 };
        [pen.fillStyle, pen.textAlign] = ["#b5bfce", "left"];
        pen.fillText(doing.move, xOf(frame), 11);
      }
      const colour = cellColour(doing);
      const isAlike = (/** @type {Doing} */ other) => cellColour(other) === colour && other.hit === doing.hit;
      if (frame === recording.last || isAlike(doingOn(frame + 1)) || ["free", "dead"].includes(doing.state)) continue;
      let length = 1;
      while (frame - length >= recording.first && isAlike(doingOn(frame - length))) length++;
      const covered = Math.min(length, Math.ceil(String(length).length * 0.9) + 1);
      pen.fillStyle = colour;
      pen.fillRect(xOf(frame - covered + 1), 17, covered * CELL - 1, 19);
      [pen.fillStyle, pen.textAlign] = ["#0b0e13", "center"];
      pen.fillText(String(length), xOf(frame + 1) - (covered * CELL) / 2, 30);
    }
    const figures = new Map();
    for (const event of recording.events.slice(recording.firstEventFrom(this.left), recording.firstEventFrom(right + 1))) {
      const [contact, figure] = [event.mark, event.by === index && !figures.has(event.frame) ? advantage(recording, event) : ""];
      if (figure) figures.set(event.frame, figure);
      if (!contact || event.who !== index) continue;
      pen.beginPath();
      for (const [dx, y] of [[3.5, 41], [7.5, 47], [-0.5, 47]]) pen.lineTo(xOf(event.frame) + dx, y);
      pen.fillStyle = contact[0];
      pen.fill();
    }
    pen.fillStyle = "#151a2288";
    pen.fillRect(xOf(now + 1), 13, width, height);
    [pen.fillStyle, pen.textAlign] = ["#dde3ec", "left"];
    for (const [frame, figure] of figures) pen.fillText(figure, xOf(frame) + 1, 48);
    this.canvas.ariaLabel = ["Frame meter", ...[...figures].map(([frame, figure]) => `${figure} on frame ${frame}`)].join(", ");
    [pen.strokeStyle, pen.lineWidth] = ["#fff", 1.5];
    pen.strokeRect(xOf(now) - 0.5, 13, CELL, 27);
  }
}

export class Meters {
  #list = byId("fighters");
  /** @type {Meter[]} */
  #meters = [];
  /** @type {Role[]} */
  #roles = [];
  #selected = -1;
  #select;
  #seek;

  /**
   * @param {(index: number) => void} select
   * @param {(frame: number) => void} seek
   * @param {() => void} redraw
   */
  constructor(select, seek, redraw) {
    this.#select = select;
    this.#seek = seek;
    this.#list.addEventListener("scroll", redraw);
    /** @type {(colour: string, name: string, shape?: string) => HTMLElement} */
    const key = (colour, name, shape = "") => {
      const swatch = make("i", shape);
      swatch.style.background = colour;
      return make("span", "", swatch, name);
    };
    const states = Object.values(STATES).filter(([, name]) => name !== "free" && name !== "dead");
    byId("legend").append(
      ...states.map(([colour, name]) => key(colour, name)),
      key(HITSTOP, "hit-stop"),
      key(COUNTER_WINDOW, "counter window", "strip"),
      key(INVULNERABLE, "invulnerable", "strip"),
      key(ARMOUR, "armour", "strip"),
      key(FORCED, "forced", "strip"),
      key(TOKEN, "token", "strip"),
      make("span", "", make("output", "", "+3"), " the attacker’s advantage; ", make("output", "", "*"), " its move was cut short"),
    );
  }

  /**
   * @param {Recording} recording
   * @param {{frame: number, selected: number, player: number}} view
   */
  draw(recording, view) {
    const { frame, selected } = view;
    const { roles } = recording.scene(frame);
    if (roles.length !== this.#meters.length) {
      this.#list.replaceChildren();
      this.#meters = roles.map((_, index) => this.#add(index));
    }
    if (roles !== this.#roles) {
      this.#roles = roles;
      roles.forEach((role, index) => this.#meters[index].name(role, roles.length > 2 ? `${index + 1} ` : ""));
    }
    if (selected !== this.#selected) {
      this.#selected = selected;
      const top = selected * ROW_HEIGHT;
      this.#list.scrollTop = Math.max(Math.min(this.#list.scrollTop, top), top + ROW_HEIGHT - this.#list.clientHeight);
    }
    const first = Math.floor(this.#list.scrollTop / ROW_HEIGHT);
    const shown = this.#meters.slice(first, first + Math.ceil(this.#list.clientHeight / ROW_HEIGHT) + 1);
    // Canvases first, since each asks for its size, and that is slow after text has changed.
    shown.forEach((meter, offset) => meter.draw(recording, frame, first + offset));
    shown.forEach((meter, offset) => meter.fill(recording.fighter(frame, first + offset), view));
  }

  /** @param {number} index */
  #add(index) {
    const meter = new Meter();
    meter.canvas.role = "img";
    meter.card.style.setProperty("--colour", colourOf(index));
    meter.card.addEventListener("click", () => this.#select(index));
    meter.canvas.addEventListener("click", ({ offsetX }) => this.#seek(meter.left + Math.floor((offsetX - 4) / CELL)));
    this.#list.append(make("div", "fighter", meter.card, meter.canvas));
    return meter;
  }
}
