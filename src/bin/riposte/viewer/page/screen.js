// The page as a whole: which frame and fighter it shows, and the controls that change them.

import { Arena } from "./arena.js";
import { byId, clamp, setText } from "./dom.js";
import { EventList } from "./events.js";
import { FRAME_MS } from "./recording.js";
import { Meters } from "./meters.js";
import { TreePanel } from "./tree.js";

/** @import { Recording, Heading } from "./recording.js" */

export class Screen {
  frame = 0;
  selected = 0;
  zoom = 1;
  /** The fighter that the user plays, if any. */
  player = -1;
  /** Whether it is playing what was recorded. */
  isPlaying = false;
  /** A live fight replaces these. */
  hooks = {
    /** Called before the user moves to another frame. */
    interrupt: () => {},
    /** Answers whether it took over the play button. */
    toggle: () => false,
    /** Called for a step on from the last frame. */
    stepOn: () => {},
    /** Called after each drawing. */
    drawn: () => {},
  };
  speedBox = byId("speed", HTMLSelectElement);
  #scrub = byId("scrub", HTMLInputElement);
  /** The part of a frame that playing has passed. */
  #fraction = 0;
  #then = 0;
  #isRequested = false;
  #events;
  #panels;

  /**
   * @param {Recording} recording
   * @param {Heading} heading
   */
  constructor(recording, heading) {
    this.recording = recording;
    this.frame = recording.first;
    this.introduce(heading);

    const redraw = () => this.redraw();
    const seek = (/** @type {number} */ frame) => this.seek(frame);
    const select = (/** @type {number} */ index) => this.select(index);
    const arena = new Arena(select, (factor) => {
      this.zoom = clamp(this.zoom * factor, 0.02, 10);
      this.redraw();
    });
    this.#events = new EventList(seek, redraw);
    this.#panels = [arena, new Meters(select, seek, redraw), this.#events, new TreePanel(redraw)];
    this.#listen();
    this.redraw();
  }

  /**
   * Names the fight, and selects a fighter of it.
   * @param {Heading} heading
   */
  introduce({ title, subtitle, selected }) {
    // The enemy's tree is of more interest than that of a bot in the player's place.
    const { roles } = this.recording.scene(this.recording.first);
    const minds = roles.filter((role) => role.tree !== null);
    this.selected = selected ?? roles.indexOf(minds.find((role) => role.name !== "player") ?? minds[0] ?? roles[0]);
    document.title = `${title} · Riposte`;
    setText(byId("title"), title);
    setText(byId("subtitle"), subtitle);
  }

  get speed() {
    return Number(this.speedBox.value);
  }

  /**
   * Pauses on a frame.
   * @param {number} frame
   */
  seek(frame) {
    this.hooks.interrupt();
    [this.frame, this.isPlaying] = [clamp(frame, this.recording.first, this.recording.last), false];
    this.redraw();
  }

  /** @param {number} index */
  select(index) {
    const { length } = this.recording.scene(this.frame).roles;
    this.selected = (index + length) % length;
    this.redraw();
  }

  toggle() {
    if (!this.hooks.toggle()) {
      this.isPlaying = !this.isPlaying;
      if (this.isPlaying && this.frame === this.recording.last) this.frame = this.recording.first;
      [this.#then, this.#fraction] = [performance.now(), 0];
    }
    this.redraw();
  }

  /** Draws before the browser next paints. */
  redraw() {
    if (this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame((now) => {
      this.#isRequested = false;
      if (this.isPlaying) this.#playOn(now);
      this.#draw();
    });
  }

  /** @param {number} now */
  #playOn(now) {
    this.#fraction += (clamp(now - this.#then, 0, 250) * this.speed) / FRAME_MS;
    this.#then = now;
    // Rounded, so that jitter in the browser's clock does not skip and repeat frames.
    const whole = Math.round(this.#fraction);
    this.#fraction -= whole;
    this.frame = Math.min(this.recording.last, this.frame + whole);
    this.isPlaying = this.frame < this.recording.last;
    this.redraw();
  }

  #draw() {
    const { recording } = this;
    this.frame = Math.min(this.frame, recording.last);
    this.selected = Math.min(this.selected, recording.scene(this.frame).roles.length - 1);
    for (const panel of this.#panels) panel.draw(recording, this);
    [this.#scrub.min, this.#scrub.max, this.#scrub.value] = [recording.first, recording.last, this.frame].map(String);
    const seconds = (/** @type {number} */ frame) => ((frame * FRAME_MS) / 1000).toFixed(2);
    const [frame, time] = [String(this.frame).padStart(String(recording.last).length), seconds(this.frame).padStart(seconds(recording.last).length)];
    setText(byId("clock"), `frame ${frame} / ${recording.last}  ${time} s`);
    setText(byId("play"), this.isPlaying ? "Pause" : "Play");
    this.hooks.drawn();
  }

  /** @param {number} frames */
  #stepOn(frames) {
    const wasLast = this.frame === this.recording.last;
    this.seek(this.frame + frames);
    if (wasLast) this.hooks.stepOn();
  }

  /**
   * Pauses, and opens a dialog. The focus does not go back to its button, where Space would open it again.
   * @param {string} id
   */
  showDialog(id) {
    this.seek(this.frame);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    byId(id, HTMLDialogElement).showModal();
  }

  /** @param {number} direction */
  #seekEvent(direction) {
    const { listed } = this.#events;
    const event = listed[direction > 0 ? this.recording.firstEventFrom(this.frame + 1, listed) : this.recording.firstEventFrom(this.frame, listed) - 1];
    if (event) this.seek(event.frame);
  }

  /** @param {number} steps */
  #changeSpeed(steps) {
    this.speedBox.selectedIndex = clamp(this.speedBox.selectedIndex + steps, 0, this.speedBox.length - 1);
    this.speedBox.dispatchEvent(new Event("change"));
  }

  #listen() {
    /** Each action, with its button and its keys. @type {[string, string[], (stride: number) => void][]} */
    const actions = [
      ["play", [" "], () => this.toggle()],
      ["back", ["ArrowLeft"], (stride) => this.seek(this.frame - stride)],
      ["forward", ["ArrowRight"], (stride) => this.#stepOn(stride)],
      ["first", ["Home"], () => this.seek(0)],
      ["last", ["End"], () => this.seek(Infinity)],
      ["help", ["?"], () => this.showDialog("keys")],
      ["", ["ArrowUp"], () => this.#seekEvent(-1)],
      ["", ["ArrowDown"], () => this.#seekEvent(1)],
      ["", ["-"], () => this.#changeSpeed(-1)],
      ["", ["+", "="], () => this.#changeSpeed(1)],
      ["", ["["], () => this.select(this.selected - 1)],
      ["", ["]"], () => this.select(this.selected + 1)],
    ];
    for (const [id, , act] of actions) {
      if (id) byId(id).addEventListener("click", (event) => act(event.shiftKey ? 10 : 1));
    }
    addEventListener("keydown", (event) => {
      const action = actions.find(([, keys]) => keys.includes(event.key));
      if (!action || !isForUs(event) || (event.repeat && event.key === " ")) return;
      event.preventDefault();
      action[2](event.shiftKey ? 10 : 1);
    });
    // A control that was clicked would otherwise keep the keyboard.
    addEventListener("click", ({ detail, target }) => {
      const { activeElement } = document;
      const isOpen = target instanceof Element && target.closest("dialog, select");
      if (detail > 0 && !isOpen && activeElement instanceof HTMLElement) activeElement.blur();
    });
    addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && target.blur());
    this.#scrub.addEventListener("input", () => this.seek(this.#scrub.valueAsNumber));
    addEventListener("resize", () => this.redraw());
  }
}

/**
 * Whether a key is meant for the page, and not for the browser, a dialog or the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isForUs({ key, ctrlKey, metaKey, altKey, target }) {
  // A dialog's button keeps the focus for a moment after it has closed.
  const isControl = target instanceof Element && target.matches("button, select, [type=checkbox]") && !target.closest("dialog");
  return !metaKey && ctrlKey === altKey && !document.querySelector("dialog[open]") && !(isControl && [" ", "Enter"].includes(key));
}
