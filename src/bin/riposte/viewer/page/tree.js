// The selected fighter's tree, with what each node answered on the frame.

import { byId, make, setText } from "./dom.js";

/**
 * @import { Recording, Line, TreeNode } from "./recording.js"
 * @typedef {{status: string, values: string, cause: number}} Answer
 * @typedef {{id: number, row: HTMLElement, mark: HTMLElement, values: HTMLElement, isFolded: boolean}} NodeRow
 */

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
    const tree = role.tree === null ? null : scene.trees[role.tree];
    if ((tree?.nodes ?? null) !== this.#nodes) {
      if (tree?.name !== this.#treeName) this.#toggled.clear();
      [this.#nodes, this.#treeName, this.#pointed] = [tree?.nodes ?? null, tree?.name ?? "", undefined];
      this.#build();
    }
    setText(byId("tree-title"), `${role.name}’s tree`);
    setText(byId("vars"), vars);
    if (!tree) {
      setText(byId("tree-note"), "");
      return setText(byId("source"), doing.refusal ? `The attack button did not counter: ${doing.refusal}` : "");
    }
    // A held tree does not tick, so its last tick still stands.
    let ticked = frame;
    while (doing.held && ticked > recording.first && !recording.fighter(ticked, selected).tick && recording.scene(ticked - 1) === scene) ticked--;
    const { tick } = recording.fighter(ticked, selected);
    const answers = tick ? recording.answers(tick) : new Map();
    this.#box.classList.toggle("stale", ticked !== frame);
    setText(byId("tree-note"), doing.held ? `in hit-stop${tick ? `; as on frame ${ticked}` : ""}` : tick ? "" : "not ticking");

    for (const { id, row, mark, values, isFolded } of this.#rows) {
      const answer = answers.get(id);
      if (!answer) delete row.dataset.status;
      else if (row.dataset.status !== answer.status) row.dataset.status = answer.status;
      setText(mark, answer ? STATUS_MARKS[answer.status] : "·");
      setText(values, !answer ? "" : isFolded && answer.cause !== id ? `${answer.status === "failure" ? "at " : ""}${this.#summary(id, answers)}` : answer.values);
    }
    const decisive = answers.get(0)?.cause ?? 0;
    if (decisive !== this.#followed && this.#pointed === undefined) this.#reveal(decisive);
    const shown = this.#pointed ?? decisive;
    const [node, values] = [tree.nodes[shown], answers.get(shown) ? this.#summary(shown, answers) : tree.nodes[shown].text];
    setText(byId("source"), `${node.line.file}:${node.line.number}  ${values}\n${node.source}`);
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
    add(0, 0, false);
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
