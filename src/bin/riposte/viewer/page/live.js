// A fight that runs in the `riposte play` process. The page keeps the clock, and asks for the frames that are due.

import { Controls } from "./controls.js";
import { byId, setText } from "./dom.js";
import { Film, FRAME_MS } from "./film.js";
import { isForUs, Screen } from "./screen.js";

/**
 * @import { Command } from "./controls.js"
 * @import { Heading, Reel } from "./film.js"
 * @typedef {{reel: Reel, player: number, reloads: number, problems: string, is_broken: boolean}} Update
 * @typedef {Update & Heading & {seat: number}} Welcome
 */

/** Milliseconds between two questions while paused. They bring news of edits. */
const IDLE_MS = 100;
/** A stall longer than this is not played. */
const STALL_MS = 250;

/**
 * @param {string} path
 * @param {object} body
 */
async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("`riposte play` has stopped. What was played can still be looked through.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Live {
  /** While fighting: the fight's time at a moment of the browser's, and how fast it runs. @type {?{stamp: number, time: number, speed: number}} */
  #clock = null;
  /** What the next question carries. @type {{rewind?: number, inputs: {at: number, command: Command}[]}} */
  #pending = { inputs: [] };
  /** The fight's time up to which frames are wanted. */
  #until = 0;
  #reloads;
  #failure = "";
  #wake = () => {};
  #film = new Film();
  #screen;
  #controls;
  #seat;

  static async join() {
    await new Live(await post("/join", {})).#run();
  }

  /** @param {Welcome} welcome */
  constructor(welcome) {
    document.body.classList.add("live");
    this.#seat = welcome.seat;
    this.#reloads = welcome.reloads;
    this.#film.splice(welcome.reel);
    const screen = (this.#screen = new Screen(this.#film, welcome));
    screen.frame = this.#film.last;
    screen.hooks = {
      interrupt: () => this.#pause(),
      toggle: () => this.#toggle(),
      stepOn: () => this.#playOneFrame(),
      drawn: () => this.#drawState(),
    };
    this.#controls = new Controls((stamp, command) => this.#give(stamp, command), () => screen.toggle());
    this.#takeNews(welcome);

    byId("resume").addEventListener("click", () => this.#fightFrom(screen.frame + 1));
    byId("restart").addEventListener("click", () => this.#fightFrom(0));
    byId("export").addEventListener("click", () => this.#export().catch((error) => this.#fail(error)));
    byId("copy").addEventListener("click", () => navigator.clipboard.writeText(byId("yaml", HTMLTextAreaElement).value));
    addEventListener("keydown", (event) => {
      if (!isForUs(event) || event.repeat) return;
      if (event.key === "Enter" && !this.#clock) byId("resume").click();
      if (event.code === "KeyR") byId("restart").click();
    });
    screen.speedBox.addEventListener("change", () => this.#clock && this.#setClock(this.#timeAt(performance.now())));
    document.addEventListener("visibilitychange", () => this.#pause());
  }

  get #isOver() {
    return this.#film.ending?.frame === this.#screen.frame;
  }

  /** @param {number} stamp */
  #timeAt(stamp) {
    return this.#clock ? this.#clock.time + Math.max(0, stamp - this.#clock.stamp) * this.#clock.speed : this.#until;
  }

  /** @param {number} time */
  #setClock(time) {
    this.#clock = { stamp: performance.now(), time, speed: this.#screen.speed };
  }

  /**
   * @param {number} stamp
   * @param {Command} command
   */
  #give(stamp, command) {
    if (this.#clock) this.#pending.inputs.push({ at: Math.ceil(this.#timeAt(stamp)), command });
  }

  #pause() {
    this.#clock = null;
    this.#screen.redraw();
  }

  /** Away from the newest frame, the play button only replays, so that it cannot lose what was played. */
  #toggle() {
    if (this.#clock) this.#pause();
    else if (this.#screen.frame === this.#film.last && !this.#isOver && !this.#failure) this.#fightFrom(this.#film.last + 1);
    else return false;
    return true;
  }

  #playOneFrame() {
    if (this.#isOver || this.#failure) return;
    this.#fightFrom(this.#film.last + 1);
    this.#pause();
    this.#until += FRAME_MS + 1;
  }

  /** @param {number} frame The first that is played anew. */
  #fightFrom(frame) {
    this.#screen.isPlaying = false;
    // Frame 0 is played at once, so that there is something to show.
    this.#until = Math.max(1, frame) * FRAME_MS;
    this.#pending = { rewind: frame, inputs: [] };
    this.#setClock(this.#until);
    this.#controls.restate(0);
    this.#wake();
    this.#screen.redraw();
  }

  async #run() {
    while (!this.#failure) {
      await new Promise((wake) => {
        this.#wake = () => wake(undefined);
        if (this.#clock) requestAnimationFrame(wake);
        else setTimeout(wake, IDLE_MS);
      });
      await this.#step().catch((error) => this.#fail(error));
    }
  }

  async #step() {
    if (this.#clock) {
      if (this.#timeAt(performance.now()) > this.#until + STALL_MS) {
        this.#setClock(this.#until + FRAME_MS);
        for (const input of this.#pending.inputs) input.at = Math.min(input.at, Math.ceil(this.#until));
      }
      this.#until = this.#timeAt(performance.now());
    }
    const question = { seat: this.#seat, until: Math.floor(this.#until), ...this.#pending };
    this.#pending = { inputs: [] };
    /** @type {Update} */
    const update = await post("/step", question);
    const follows = this.#clock !== null || this.#screen.frame === this.#film.last;
    this.#film.splice(update.reel);
    this.#screen.frame = follows ? this.#film.last : Math.min(this.#screen.frame, this.#film.last);
    if (this.#clock && this.#film.ending && this.#pending.rewind === undefined) this.#pause();
    if (update.reel.frames.length > 0 || question.rewind !== undefined) this.#screen.redraw();
    this.#takeNews(update);
  }

  /** @param {Update} update */
  #takeNews({ player, reloads, problems, is_broken }) {
    this.#screen.player = player;
    this.#controls.bind(this.#film.cast(this.#film.last).roles[player]);
    const box = byId("problems");
    [box.hidden, box.className] = [problems === "", is_broken ? "" : "warnings"];
    setText(box, problems);
    const notice = byId("notice");
    if (is_broken) setText(notice, "");
    else if (reloads !== this.#reloads) {
      setText(notice, "Reloaded. Places, health and vars start anew with R.");
      notice.animate([{ opacity: 1 }, { opacity: 1, offset: 0.9 }, { opacity: 0 }], { duration: 8000, fill: "forwards" });
    }
    this.#reloads = reloads;
  }

  /** @param {Error} error */
  #fail(error) {
    this.#failure = error.message;
    this.#pause();
  }

  #drawState() {
    const isNewest = this.#screen.frame === this.#film.last;
    if (this.#clock) setText(byId("play"), "Pause");
    else if (isNewest && !this.#isOver && !this.#failure) setText(byId("play"), "Fight");
    byId("resume", HTMLButtonElement).disabled = Boolean(this.#clock || this.#isOver || this.#failure);
    for (const id of ["restart", "export"]) byId(id, HTMLButtonElement).disabled = Boolean(this.#failure);
    const over = this.#isOver ? `${this.#film.ending?.text} Press R to start again, or rewind and press Enter.` : "";
    const banner = this.#failure || over || (isNewest && !this.#clock ? "Press Space to fight." : "");
    byId("banner").hidden = banner === "";
    setText(byId("banner"), banner);
  }

  async #export() {
    this.#pause();
    /** @type {{file: string, yaml: string}} */
    const { file, yaml } = await post("/export", { seat: this.#seat });
    byId("yaml", HTMLTextAreaElement).value = yaml;
    const link = byId("download", HTMLAnchorElement);
    link.download = file;
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([yaml], { type: "application/yaml" }));
    byId("exported", HTMLDialogElement).showModal();
  }
}
