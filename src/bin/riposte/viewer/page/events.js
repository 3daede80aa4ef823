// The list of events, of which only the rows in sight exist, and their marks on the scrub bar.

import { blank, byId, make, setText } from "./dom.js";
import { colourOf } from "./palette.js";

/** @import { Recording, Happening } from "./recording.js" */

const EVENT_HEIGHT = 22;

export class EventList {
  #box = byId("events");
  #rows = byId("event-rows");
  #major = byId("major", HTMLInputElement);
  #mine = byId("mine", HTMLInputElement);
  #marks = byId("marks", HTMLCanvasElement);
  /** Those that the filters let through. @type {Happening[]} */
  listed = [];
  /** What `listed` and the marks were made from. */
  #madeFrom = { list: "", marks: "" };
  /** The frame that the list was last scrolled to. */
  #followed = -1;
  /** The row that stands for each index in sight. @type {Map<number, HTMLElement>} */
  #shown = new Map();
  #seek;

  /**
   * @param {(frame: number) => void} seek
   * @param {() => void} redraw
   */
  constructor(seek, redraw) {
    this.#seek = seek;
    this.#box.addEventListener("scroll", redraw);
    for (const filter of [this.#major, this.#mine]) filter.addEventListener("change", redraw);
  }

  /**
   * @param {Recording} recording
   * @param {{frame: number, selected: number}} view
   */
  draw(recording, { frame, selected }) {
    this.#drawMarks(recording);
    const source = [recording.edition, this.#major.checked, this.#mine.checked && selected].join();
    if (source !== this.#madeFrom.list) {
      const isMine = (/** @type {Happening} */ it) => it.who === selected || it.by === selected;
      this.listed = recording.events.filter((it) => (!this.#major.checked || it.mark) && (!this.#mine.checked || isMine(it)));
      this.#rows.style.height = `${this.listed.length * EVENT_HEIGHT}px`;
      const { roles } = recording.scene(frame);
      this.#rows.style.setProperty("--name", `${roles.reduce((most, role) => Math.max(most, role.name.length), 0) + (roles.length > 2 ? 3 : 1)}ch`);
      this.#rows.replaceChildren();
      this.#shown.clear();
      [this.#madeFrom.list, this.#followed] = [source, -1];
    }
    const box = this.#box;
    if (frame !== this.#followed) {
      this.#followed = frame;
      const bottom = recording.firstEventFrom(frame + 1, this.listed) * EVENT_HEIGHT;
      if (bottom <= box.scrollTop || bottom > box.scrollTop + box.clientHeight) box.scrollTop = bottom - box.clientHeight * 0.7;
    }
    const first = Math.floor(box.scrollTop / EVENT_HEIGHT);
    const end = Math.min(this.listed.length, first + Math.ceil(box.clientHeight / EVENT_HEIGHT) + 1);
    for (const [index, row] of this.#shown) {
      if (index < first || index >= end) {
        row.remove();
        this.#shown.delete(index);
      }
    }
    for (let index = first; index < end; index++) {
      const row = this.#shown.get(index) ?? this.#add(recording, index);
      row.classList.toggle("now", this.listed[index].frame === frame);
      row.classList.toggle("later", this.listed[index].frame > frame);
    }
  }

  /**
   * @param {Recording} recording
   * @param {number} index
   */
  #add(recording, index) {
    const event = this.listed[index];
    const [who, text] = [make("span", ""), make("span", "", event.text)];
    if (event.who !== null) {
      const { roles } = recording.scene(event.frame);
      setText(who, roles[event.who].name);
      who.dataset.number = roles.length > 2 ? `${event.who + 1} ` : "";
      who.style.color = colourOf(event.who);
    }
    text.style.color = event.mark?.[0] ?? "";
    const row = make("button", "event", make("span", "", String(event.frame)), who, text);
    [row.title, row.style.top] = [`${who.textContent} ${event.text}`, `${index * EVENT_HEIGHT}px`];
    row.addEventListener("click", () => this.#seek(event.frame));
    this.#rows.insertBefore(row, this.#shown.get(index + 1) ?? null);
    this.#shown.set(index, row);
    return row;
  }

  /** @param {Recording} recording */
  #drawMarks(recording) {
    const source = [recording.edition, recording.last, this.#marks.clientWidth].join();
    if (source === this.#madeFrom.marks) return;
    this.#madeFrom.marks = source;
    const { pen, width, height } = blank(this.#marks);
    for (const { event, frame, mark } of recording.events) {
      if (!mark) continue;
      const inset = event === "countered" || event === "died" ? 3 : 9;
      pen.fillStyle = mark[0];
      pen.fillRect(((frame - recording.first) / Math.max(1, recording.last - recording.first)) * (width - 2), inset, 2, height - 2 * inset);
    }
  }
}
