// The selected fighter's tree and rules, with what each node answered on the frame.

import { byId, make, setText } from "./dom.js";

/**
 * @import { Recording, Line, TreeNode } from "./recording.js"
 * @typedef {{status: string, values: string, cause: number}} Answer
 * @typedef {{id: number, row: HTMLElement, mark: HTMLElement, values: HTMLElement, isFolded: boolean}} NodeRow
 */

/** Frames for which a rule shows its answers after it has run. */
const RULE_LINGER = 30;

/** @type {Record<string, string>} */
const STATUS_MARKS = { success: "✓", failure: "✕", running: "▶" };

/**
 * The file is left out where it is that of the row above.
 * @param {Line} line
 * @param {Line | undefined} above
 */
function shortLine({ file, number }, above) {
  return `${file === above?.file ? "" : file.split(/[/\\]/).at(-1)}:${number}`;
}

export class TreePanel {
  #box = byId("tree");
  #unfold = byId("unfold", HTMLButtonElement);
  /** `null` for a fighter with no tree. @type {TreeNode[] | null | undefined} */
  #nodes;
  /** By node. @type {number[][]} */
  #children = [];
  /** @type {NodeRow[]} */
  #rows = [];
  #isOpen = false;
  /** The nodes that are not folded as the rest are. @type {Set<number>} */
  #toggled = new Set();
  #treeName = "";
  /** The trees that `#nodes` was made of. @type {unknown[]} */
  #parts = [];
  /** The row under the pointer. @type {number | undefined} */
  #pointed;
  /** The node that was last scrolled into sight. */
  #followed = -1;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#unfold.addEventListener("click", () => {
      this.#isOpen = !this.#isOpen;
      setText(this.#unfold, this.#isOpen ? "Fold templates" : "Unfold all");
      this.#toggled.clear();
      this.#build();
    });
    this.#box.addEventListener("pointerleave", () => this.#point(undefined));
  }

  /**
   * @param {Recording} recording
   * @param {{frame: number, selected: number}} view
   */
  draw(recording, { frame, selected }) {
    const scene = recording.scene(frame);
    const { role, doing, vars } = recording.fighter(frame, selected);
    const [tree, rules] = [role.tree, role.rules].map((index) => (index === null ? null : scene.trees[index]));
    const offset = tree?.nodes.length ?? 0;
    if (this.#nodes === undefined || tree !== this.#parts[0] || rules !== this.#parts[1]) {
      if ((tree?.name ?? role.character) !== this.#treeName) this.#toggled.clear();
      const shifted = (rules?.nodes ?? []).map((node) => ({ ...node, parent: node.parent === null ? null : node.parent + offset }));
      this.#nodes = tree || rules ? [...(tree?.nodes ?? []), ...shifted] : null;
      [this.#parts, this.#treeName, this.#pointed] = [[tree, rules], tree?.name ?? role.character, undefined];
      this.#build();
    }
    setText(byId("tree-title"), `${role.name}’s ${rules ? (tree ? "tree and rules" : "rules") : "tree"}`);
    setText(byId("vars"), vars);
    const nodes = this.#nodes;
    if (!nodes) {
      setText(byId("tree-note"), "");
      return setText(byId("source"), doing.refusal ?? "");
    }
    // A held tree does not tick, so its last tick still stands.
    let ticked = frame;
    while (doing.held && ticked > recording.first && !recording.fighter(ticked, selected).tick && recording.scene(ticked - 1) === scene) ticked--;
    const { tick } = recording.fighter(ticked, selected);
    const answers = tick ? recording.answers(tick) : new Map();
    const fired = this.#addRuleAnswers(answers, recording, { frame, selected }, offset);
    this.#box.classList.toggle("stale", tree !== null && ticked !== frame);
    setText(byId("tree-note"), !tree ? "" : doing.held ? `in hit-stop${tick ? `; as on frame ${ticked}` : ""}` : tick ? "" : "not ticking");

    for (const { id, row, mark, values, isFolded } of this.#rows) {
      const answer = answers.get(id);
      if (!answer) delete row.dataset.status;
      else if (row.dataset.status !== answer.status) row.dataset.status = answer.status;
      setText(mark, answer ? STATUS_MARKS[answer.status] : "·");
      setText(values, !answer ? "" : isFolded && answer.cause !== id ? `${answer.status === "failure" ? "at " : ""}${this.#summary(id, answers)}` : answer.values);
    }
    const decisive = fired ?? answers.get(0)?.cause ?? 0;
    if (decisive !== this.#followed && this.#pointed === undefined) this.#reveal(decisive);
    const shown = this.#pointed ?? decisive;
    const [node, values] = [nodes[shown], answers.get(shown) ? this.#summary(shown, answers) : nodes[shown].text];
    setText(byId("source"), this.#pointed === undefined && doing.refusal ? doing.refusal : `${node.line.file}:${node.line.number}  ${values}\n${node.source}`);
  }

  /**
   * Adds the latest answers of each rule that has run lately. Returns the last rule that has just succeeded after a
   * contact or an event, if any has.
   * @param {Map<number, Answer>} answers
   * @param {Recording} recording
   * @param {{frame: number, selected: number}} view
   * @param {number} offset The id of the first node of the rules.
   */
  #addRuleAnswers(answers, recording, { frame, selected }, offset) {
    const nodes = this.#nodes ?? [];
    /** The item of a list that holds a node. @type {(id: number) => number} */
    const itemOf = (id) => {
      const parent = nodes[id].parent ?? offset;
      return parent === offset || nodes[parent].parent === offset ? id : itemOf(parent);
    };
    let fired;
    for (let past = frame; past >= Math.max(recording.first, frame - RULE_LINGER) && recording.scene(past) === recording.scene(frame); past--) {
      const { rules } = recording.fighter(past, selected);
      const fresh = [...(rules ? recording.answers(rules) : [])].filter(([id]) => !answers.has(itemOf(id + offset)));
      for (const [id, answer] of fresh) {
        answers.set(id + offset, { ...answer, cause: answer.cause + offset });
        const isOccasional = !nodes[nodes[id + offset].parent ?? offset].text.startsWith("tick");
        if (past === frame && answer.status === "success" && itemOf(id + offset) === id + offset && isOccasional) fired = id + offset;
      }
    }
    return fired;
  }

  /**
   * @param {number} id
   * @param {Map<number, Answer>} answers
   */
  #summary(id, answers) {
    const cause = answers.get(id)?.cause ?? id;
    const isInverted = answers.get(id)?.status === "failure" && answers.get(cause)?.status === "success";
    return [(isInverted ? "not: " : "") + this.#nodes?.[cause].text, answers.get(cause)?.values].filter(Boolean).join(" — ");
  }

  /**
   * Scrolls to the node, or to the fold that holds it.
   * @param {number} id
   */
  #reveal(id) {
    this.#followed = id;
    const row = this.#rows.findLast((it) => it.id <= id)?.row;
    const [box, top] = [this.#box, row?.offsetTop ?? 0];
    if (top < box.scrollTop || top + 21 > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight * 0.7;
  }

  /** @param {number | undefined} id */
  #point(id) {
    this.#pointed = id;
    this.#redraw();
  }

  #build() {
    const nodes = this.#nodes;
    [this.#rows, this.#followed] = [[], -1];
    this.#unfold.hidden = !nodes;
    this.#redraw();
    if (!nodes) return this.#box.replaceChildren(make("p", "", "It has none: input or a script drives it."));
    this.#children = nodes.map(() => []);
    nodes.forEach(({ parent }, id) => parent !== null && this.#children[parent].push(id));
    const rows = document.createDocumentFragment();
    /** @type {(id: number, depth: number, inFold: boolean) => void} */
    const add = (id, depth, inFold) => {
      const node = nodes[id];
      if (inFold && !node.is_own) return this.#children[id].forEach((child) => add(child, depth, true));
      const isTemplate = node.calls.length > 0 && (id > 0 || node.built_in);
      const isFolded = this.#children[id].length > 0 && (isTemplate && !this.#isOpen) !== this.#toggled.has(id);
      rows.append(this.#row(id, node, depth, isFolded));
      // A folded built-in template still shows the nodes that the designer passed to it.
      if (!isFolded || (isTemplate && node.built_in)) this.#children[id].forEach((child) => add(child, depth + 1, isFolded));
    };
    nodes.forEach(({ parent }, id) => parent === null && add(id, 0, false));
    this.#box.replaceChildren(rows);
  }

  /**
   * @param {number} id
   * @param {TreeNode} node
   * @param {number} depth
   * @param {boolean} isFolded
   */
  #row(id, node, depth, isFolded) {
    const above = this.#rows.at(-1)?.id ?? -1;
    const names = [...(node.label === null ? [] : [node.label]), ...node.calls].join(" › ");
    const text = isFolded && names ? names : names ? `${names} (${node.text})` : node.text;
    const fold = make("button", "", isFolded ? "⊞" : "⊟");
    [fold.disabled, fold.ariaExpanded, fold.ariaLabel] = [this.#children[id].length === 0, String(!isFolded), `Fold ${text}`];
    fold.addEventListener("click", () => {
      if (!this.#toggled.delete(id)) this.#toggled.add(id);
      const hadFocus = document.activeElement === fold;
      this.#build();
      if (hadFocus) this.#rows.find((it) => it.id === id)?.row.querySelector("button")?.focus();
    });
    const [mark, values] = [make("span", "mark"), make("span", "values")];
    const line = make("span", "line", node.is_own ? shortLine(node.line, this.#nodes?.[above]?.line) : "");
    const row = make("div", names ? "node named" : "node", fold, mark, make("span", "text", text), values, line);
    row.style.setProperty("--depth", String(depth));
    row.addEventListener("pointerenter", () => this.#point(id));
    row.addEventListener("focusin", () => this.#point(id));
    row.addEventListener("focusout", () => this.#point(undefined));
    this.#rows.push({ id, row, mark, values, isFolded });
    return row;
  }
}
