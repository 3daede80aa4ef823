// What the engine reported, frame by frame. `src/sim/recording` writes it.

/**
 * @typedef {{file: string, number: number}} Line
 * @typedef {{text: string, label: ?string, calls: string[], parent: ?number, line: Line, source: string,
 *   is_own: boolean, built_in: boolean}} TreeNode
 * @typedef {{name: string, arc: number, radius: number, height: number}} Hurtbox
 * @typedef {{name: string, character: string, team: ?string, is_prop: boolean, radius: number, height: number,
 *   health: number, posture: ?number, combo_limit: ?number, parry_arc: ?number, hurtboxes: Hurtbox[],
 *   buttons: string[], moves: string[], tree: ?number, rules: ?number, meters: [string, number][], sight: ?number}} Role
 * @typedef {{walls: ?({size: [number, number]} | {radius: number}), pillars: {at: number[], radius: number}[]}} Walled
 * @typedef {{roles: Role[], trees: {name: string, nodes: TreeNode[]}[], arena: Walled}} Scene
 * @typedef {{state: string, move: ?string, hurtbox: ?number, guarding: boolean, held: boolean, can_counter: boolean,
 *   invulnerable: boolean, armoured: boolean, ends: boolean, token: ?number, refusal: ?string, hit?: number,
 *   forced?: boolean, absent?: boolean, pool?: string}} Doing
 * @typedef {[number, number, number, number, number, number, number]} Capsule Two ends and a radius.
 * @typedef {[[number, number, number], number, number, number, number, number, number, ?Tick, Capsule[], number, Extras?]} Row
 * @typedef {[number[], ?number, ?Tick, ?[number, [number, number]]]} Extras Its meters, its maximum of health if that was
 *   set, its rules' answers, and its place on a ring: the target, and `[x, z]` from there.
 * @typedef {[number, number, number]} Tick A tree's answers, their values and their causes, each in the pool.
 * @typedef {[number, number, number, number, number, number, number]} Projectile Centre, radius, direction and metres flown.
 * @typedef {[number, Row[], Projectile[]]} Frame The scene, the fighters and the projectiles.
 * @typedef {{frame: number, event: string, who: ?number, by: ?number, text: string, damage: number,
 *   mark: ?[string, string]}} Happening
 * @typedef {{from: number, pool: unknown[], scenes: Scene[], frames: Frame[], events: Happening[]}} Chunk
 * @typedef {{title: string, subtitle: string, selected: ?number}} Heading
 * @typedef {ReturnType<Recording["fighter"]>} Fighter
 */

export const FRAME_MS = 1000 / 60;

export class Recording {
  /** The number of the first frame. */
  first = 0;
  /** What many frames share. Rows refer to it by index. @type {unknown[]} */
  #pool = [];
  /** @type {Scene[]} */
  #scenes = [];
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Happening[]} */
  events = [];
  /** Goes up whenever the events change. */
  edition = 0;

  /**
   * Replaces everything from the chunk's first frame on.
   * @param {Chunk} chunk
   */
  splice(chunk) {
    if (this.#frames.length === 0) this.first = chunk.from;
    const kept = this.firstEventFrom(chunk.from);
    if (kept < this.events.length || chunk.events.length > 0) this.edition += 1;
    this.#frames.length = chunk.from - this.first;
    this.events.length = kept;
    for (const item of chunk.pool) this.#pool.push(item);
    for (const scene of chunk.scenes) this.#scenes.push(scene);
    for (const frame of chunk.frames) this.#frames.push(frame);
    for (const event of chunk.events) this.events.push(event);
  }

  get last() {
    return this.first + this.#frames.length - 1;
  }

  /** The `finished` event, if the fight has ended. */
  get ending() {
    const event = this.events.at(-1);
    return event?.event === "finished" ? event : undefined;
  }

  /** @param {number} frame */
  scene(frame) {
    return this.#scenes[this.#frames[frame - this.first][0]];
  }

  /** @param {number} frame */
  projectiles(frame) {
    return this.#frames[frame - this.first][2];
  }

  /**
   * @param {number} frame
   * @param {number} index
   */
  fighter(frame, index) {
    const [at, facing, health, posture, combo, doing, moveFrame, tick, volumes, vars, extras] = this.#frames[frame - this.first][1][index];
    const role = this.scene(frame).roles[index];
    const shared = { doing: /** @type {Doing} */ (this.#pool[doing]), vars: /** @type {string} */ (this.#pool[vars]) };
    const [meters, maxHealth, rules, ringPlace] = extras ?? [[], null, null, null];
    return { meters, maxHealth: maxHealth ?? role.health, rules, ringPlace, index, role, at, facing, health, posture, combo, moveFrame, tick, volumes, ...shared };
  }

  /** @param {number} frame */
  fighters(frame) {
    return this.scene(frame).roles.map((_, index) => this.fighter(frame, index));
  }

  /**
   * By node: what it answered in a tick, the values that it tested, and the node that its answer is down to.
   * @param {Tick} tick
   */
  answers(tick) {
    const [statuses, values, causes] = tick.map((index) => /** @type {[number, number][]} */ (this.#pool[index]));
    const texts = new Map(values.map(([node, text]) => [node, /** @type {string} */ (this.#pool[text])]));
    const [names, blamed] = [["success", "failure", "running"], new Map(causes)];
    return new Map(statuses.map(([node, status]) => [node, { status: names[status], values: texts.get(node) ?? "", cause: blamed.get(node) ?? node }]));
  }

  /**
   * The index of the first event on or after a frame.
   * @param {number} frame
   * @param {Happening[]} events
   */
  firstEventFrom(frame, events = this.events) {
    let [low, high] = [0, events.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = events[middle].frame < frame ? [middle + 1, high] : [low, middle];
    }
    return low;
  }
}
