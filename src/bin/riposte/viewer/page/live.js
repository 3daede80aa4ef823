// A fight that runs in the `riposte play` process. The page keeps the clock, and asks for the frames that are due.

import { Controls } from "./controls.js";
import { byId, make, setText } from "./dom.js";
import { Recording, FRAME_MS } from "./recording.js";
import { isForUs, Screen } from "./screen.js";

/**
 * @import { Command } from "./controls.js"
 * @import { Heading, Chunk } from "./recording.js"
 * @typedef {{chunk: Chunk, player: number, reloads: number, restarted: string[], encounters: string[], is_full: boolean,
 *   problems: string, is_broken: boolean} & Heading} Update
 * @typedef {Update & {seat: number[]}} Welcome
 */

/** Milliseconds between two questions while paused. They bring news of edits. */
const IDLE_MS = 100;
/** A stall longer than this is not played. */
const STALL_MS = 250;
/** Milliseconds between two attempts to reach a server that has stopped. */
const RETRY_MS = 500;
/** The status with which a server tells a page that it is older than the server. */
const GONE = 410;

class Stopped extends Error {
  message = `\`riposte play\` has stopped. What was played can still be looked through. To fight on, start it with --port ${location.port}.`;
}

/**
 * @param {string} path
 * @param {object} body
 */
async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Stopped();
  });
  if (response.status === GONE) location.reload();
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Live {
  /** While fighting: the fight's time at a moment of the browser's, and how fast it runs. @type {?{stamp: number, time: number, speed: number}} */
  #clock = null;
  /** What the next question carries. @type {{rewind?: number, encounter?: number, inputs: {at: number, command: Command}[]}} */
  #pending = { inputs: [] };
  /** The fight's time up to which frames are wanted. */
  #until = 0;
  #reloads;
  #failure = "";
  #isFull = false;
  #picker = byId("encounter", HTMLSelectElement);
  /** The encounters that the picker lists, and the one that is meant. */
  #listed = "";
  #wake = () => {};
  #recording = new Recording();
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
    this.#recording.splice(welcome.chunk);
    const screen = (this.#screen = new Screen(this.#recording, welcome));
    screen.frame = this.#recording.last;
    screen.hooks = {
      interrupt: () => this.#pause(),
      toggle: () => this.#toggle(),
      stepOn: () => this.#playOneFrame(),
      drawn: () => this.#drawState(),
    };
    const facing = () => this.#recording.fighter(screen.frame, screen.player).facing;
    this.#controls = new Controls((stamp, command) => this.#give(stamp, command), facing, () => screen.toggle());
    this.#takeNews(welcome);

    byId("resume").addEventListener("click", () => this.#fightFrom(screen.frame + 1));
    byId("restart").addEventListener("click", () => this.#fightFrom(0));
    byId("export").addEventListener("click", () => this.#export().catch((error) => this.#announce(`No test was made: ${error.message}`)));
    this.#picker.addEventListener("change", () => {
      this.#pause();
      [this.#pending, this.#until] = [{ encounter: this.#picker.selectedIndex, rewind: 0, inputs: [] }, 0];
    });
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
    return (this.#isFull || this.#recording.ending !== undefined) && this.#screen.frame === this.#recording.last;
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
    return this.#clock !== null;
  }

  #pause() {
    this.#clock = null;
    this.#screen.redraw();
  }

  /** Away from the newest frame, the play button only replays, so that it cannot lose what was played. */
  #toggle() {
    if (this.#clock) this.#pause();
    else if (this.#screen.frame === this.#recording.last && !this.#isOver && !this.#failure) this.#fightFrom(this.#recording.last + 1);
    else return false;
    return true;
  }

  #playOneFrame() {
    if (this.#isOver || this.#failure) return;
    this.#fightFrom(this.#recording.last + 1);
    this.#pause();
    this.#until += FRAME_MS + 1;
  }

  /** @param {number} frame The first that is played anew. */
  #fightFrom(frame) {
    this.#screen.isPlaying = false;
    // Frame 0 is played at once, so that there is something to show.
    this.#until = Math.max(1, frame) * FRAME_MS;
    this.#pending = { encounter: this.#pending.encounter, rewind: frame, inputs: [] };
    this.#setClock(this.#until);
    this.#controls.restate(frame <= this.#recording.last, this.#recording.fighter(Math.max(0, frame - 1), this.#screen.player).facing);
    this.#wake();
    this.#screen.redraw();
  }

  async #run() {
    let failure;
    while (!failure) {
      await new Promise((wake) => {
        this.#wake = () => wake(undefined);
        if (this.#clock) requestAnimationFrame(wake);
        else setTimeout(wake, IDLE_MS);
      });
      failure = await this.#step().catch((error) => error);
    }
    while (failure instanceof Stopped) {
      this.#fail(failure);
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      failure = await post("/step", { seat: this.#seat, until: 0, inputs: [] }).then(() => location.reload(), (error) => error);
    }
    if (failure) this.#fail(failure);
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
    const follows = this.#clock !== null || this.#screen.frame === this.#recording.last;
    this.#recording.splice(update.chunk);
    this.#screen.frame = follows ? this.#recording.last : Math.min(this.#screen.frame, this.#recording.last);
    if (question.encounter !== undefined) this.#screen.introduce(update);
    if (this.#clock && (this.#recording.ending || update.is_full) && this.#pending.rewind === undefined) this.#pause();
    if (update.chunk.frames.length > 0 || question.rewind !== undefined) this.#screen.redraw();
    this.#takeNews(update);
  }

  /** @param {Update} update */
  #takeNews(update) {
    const { player, reloads, restarted, encounters, title, problems, is_broken, is_full } = update;
    [this.#screen.player, this.#isFull] = [player, is_full];
    if (this.#listed !== JSON.stringify([title, encounters])) {
      this.#listed = JSON.stringify([title, encounters]);
      this.#picker.replaceChildren(...encounters.map((name) => make("option", "", name)));
      this.#picker.selectedIndex = encounters.indexOf(title);
      this.#screen.introduce({ ...update, selected: this.#screen.selected });
    }
    this.#controls.bind(this.#recording.scene(this.#recording.last).roles[player]);
    const box = byId("problems");
    [box.hidden, box.className] = [problems === "", is_broken ? "" : "warnings"];
    setText(box, problems);
    if (is_broken && byId("notice").textContent?.startsWith("Reloaded")) this.#announce("");
    else if (reloads !== this.#reloads) {
      const others = restarted.length > 3 ? ` and ${restarted.length - 3} more` : "";
      const trees = `The tree of ${restarted.slice(0, 3).join(", ")}${others} has a new shape, so it starts again from its root. `;
      this.#announce(`Reloaded. ${restarted.length > 0 ? trees : ""}Places, health and vars start anew with R.`);
    }
    this.#reloads = reloads;
  }

  /** @param {string} text */
  #announce(text) {
    setText(byId("notice"), text);
    byId("notice").animate([{ opacity: 1 }, { opacity: 1, offset: 0.9 }, { opacity: 0 }], { duration: 10_000, fill: "forwards" });
  }

  /** @param {Error} error */
  #fail(error) {
    this.#failure = error.message;
    this.#pause();
  }

  #drawState() {
    const isNewest = this.#screen.frame === this.#recording.last;
    if (this.#clock) setText(byId("play"), "Pause");
    else if (isNewest && !this.#isOver && !this.#failure) setText(byId("play"), "Fight");
    byId("resume", HTMLButtonElement).disabled = Boolean(this.#clock || this.#isOver || this.#failure);
    for (const id of ["restart", "export", "encounter"]) byId(id).toggleAttribute("disabled", Boolean(this.#failure));
    const { role, health, doing } = this.#recording.fighter(this.#screen.frame, this.#screen.player);
    setText(byId("own"), `You: ${Math.ceil(health)} / ${role.health}`);
    byId("own").style.setProperty("--share", String(health / role.health));
    const end = this.#isOver ? (this.#recording.ending?.text ?? "The page can hold no more of this fight.") : "";
    const verdict = [doing.state === "dead" ? "You died." : "", end].filter(Boolean).join(" ");
    const over = verdict && `${verdict} Press R to start again, or rewind and press Enter.`;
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
    this.#screen.showDialog("exported");
  }
}
