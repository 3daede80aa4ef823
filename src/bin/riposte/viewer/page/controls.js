// Turns the keyboard and gamepads into the engine's commands, each with the moment at which it was given.

import { byId, make } from "./dom.js";
import { isForUs } from "./screen.js";

/** @typedef {string | Record<string, string | number | number[] | {with: string, held: boolean}>} Command The JSON form of `riposte::Command`. */

/** By place on the keyboard, as world `[x, z]`. @type {Record<string, number[] | undefined>} */
const WALKS = { KeyW: [-1, 0], KeyS: [1, 0], KeyA: [0, -1], KeyD: [0, 1] };
/** @type {Record<string, string | undefined>} */
const BUTTONS = { KeyJ: "Attack", KeyK: "Block", KeyL: "Parry", KeyI: "Counter" };
/** The keys that block with the second and the third hurtbox. */
const GUARDS = ["KeyM", "KeyN"];
/** The key that each button of a standard gamepad stands for. */
const PAD_KEYS = ["Digit1", "Digit2", "KeyJ", "KeyI", "KeyK", "KeyL", "Digit3", "Digit4", "", "Start", "", "", "KeyW", "KeyS", "KeyA", "KeyD"];
const DEAD_ZONE = 0.2;

export class Controls {
  /** What the player's character can do. @type {{buttons: string[], moves: string[], hurtboxes: {name: string}[]} | undefined} */
  #role;
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {Set<string>} */
  #padDown = new Set();
  /** The keys that are down, and whose press the fight has had. @type {Set<string>} */
  #spent = new Set();
  #stick = [0, 0];
  #lock = byId("lock", HTMLInputElement);
  #give;
  #facing;

  /**
   * @param {(stamp: number, command: Command) => boolean} give Answers whether the fight took it.
   * @param {() => number} facing Which way the player faces on the frame shown.
   * @param {() => void} start What the gamepad's Start button does.
   */
  constructor(give, facing, start) {
    this.#give = give;
    this.#facing = facing;
    addEventListener("keydown", (event) => isForUs(event) && this.#change(event.code, true, event.timeStamp));
    addEventListener("keyup", (event) => this.#change(event.code, false, event.timeStamp));
    addEventListener("blur", (event) => this.#down.forEach((key) => this.#change(key, false, event.timeStamp)));
    this.#lock.addEventListener("change", (event) => this.#steer(event.timeStamp, this.#facing()));
    // A gamepad has no events, so it is read far more often than the screen is drawn.
    addEventListener("gamepadconnected", () => setInterval(() => this.#readPads(start), 4), { once: true });
  }

  /** @param {{buttons: string[], moves: string[], hurtboxes: {name: string}[]}} role */
  bind(role) {
    if (role === this.#role) return;
    this.#role = role;
    const buttons = Object.entries(BUTTONS).flatMap(([key, it = ""]) => (role.buttons.includes(it) ? [[key.slice(3), it.toLowerCase()]] : []));
    const guards = role.hurtboxes.slice(1, 1 + GUARDS.length).map(({ name }, index) => [GUARDS[index].slice(3), `block with ${name}`]);
    const keys = [["W A S D", "walk"], ...buttons, ...guards, ...role.moves.slice(0, 9).map((move, index) => [String(index + 1), move])];
    byId("bindings").replaceChildren(...keys.map(([key, use]) => make("span", "", make("kbd", "", key), ` ${use}`)));
  }

  /**
   * Says how things stand now, for a fight that goes on from another moment.
   * @param {boolean} isRewound Whether the presses that it has had may have been dropped.
   * @param {number} facing
   */
  restate(isRewound, facing) {
    if (isRewound) this.#spent.clear();
    this.#steer(0, facing);
    for (const key of new Set(["KeyJ", "KeyK", ...this.#down])) this.#send(key, this.#down.has(key), 0);
  }

  /**
   * @param {string} key
   * @param {boolean} isDown
   * @param {number} stamp
   */
  #change(key, isDown, stamp) {
    if (this.#down.has(key) === isDown) return;
    this.#down[isDown ? "add" : "delete"](key);
    this.#spent.delete(key);
    this.#send(key, isDown, stamp);
  }

  /**
   * @param {string} key
   * @param {boolean} isDown
   * @param {number} stamp
   */
  #send(key, isDown, stamp) {
    const button = this.#role?.buttons.find((it) => it === BUTTONS[key]);
    const move = this.#role?.moves[Number(/^Digit(\d)$/.exec(key)?.[1]) - 1];
    /** @type {Command | "" | undefined} */
    const press = button ? { Press: button } : move && { Play: move };
    const guard = GUARDS.includes(key) ? this.#role?.hurtboxes[1 + GUARDS.indexOf(key)] : undefined;
    if (WALKS[key]) this.#steer(stamp);
    else if (guard) this.#give(stamp, isDown ? { Block: { with: guard.name, held: true } } : { Release: "Block" });
    else if (button === "Attack" || button === "Block") this.#give(stamp, { [isDown ? "Hold" : "Release"]: button });
    else if (press && isDown && !this.#spent.has(key) && this.#give(stamp, press)) this.#spent.add(key);
  }

  /**
   * @param {number} stamp
   * @param {number} [facing] Where to stop turning, if nothing else says where to face.
   */
  #steer(stamp, facing) {
    const [x, z] = [0, 1].map((axis) => [...this.#down].reduce((sum, key) => sum + (WALKS[key]?.[axis] ?? 0), this.#stick[axis]));
    this.#give(stamp, { Walk: [x, z] });
    if (this.#lock.checked) this.#give(stamp, "FaceTarget");
    else if (x !== 0 || z !== 0) this.#give(stamp, { Face: Math.round((Math.atan2(x, z) * 180) / Math.PI) });
    else if (facing !== undefined) this.#give(stamp, { Face: facing });
  }

  /** @param {() => void} start */
  #readPads(start) {
    // Wheels, pedals and some headsets call themselves gamepads, and rest with an axis at its end.
    const pads = navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    const stamp = pads.length > 0 ? Math.max(...pads.map((pad) => pad.timestamp)) : performance.now();
    const down = new Set(PAD_KEYS.filter((_, index) => pads.some((pad) => pad.buttons[index]?.pressed)));
    for (const key of PAD_KEYS.filter((it) => down.has(it) !== this.#padDown.has(it))) {
      if (key === "Start" && down.has(key)) start();
      this.#change(key, down.has(key), stamp);
    }
    this.#padDown = down;
    // In tenths, so that a resting thumb does not fill the script.
    const axes = pads.map((pad) => [pad.axes[1], pad.axes[0]]).find((it) => Math.hypot(...it) > DEAD_ZONE) ?? [0, 0];
    const stick = axes.map((axis) => Math.round(axis * 10) / 10);
    if (stick.join() !== this.#stick.join()) {
      this.#stick = stick;
      this.#steer(stamp);
    }
  }
}
