// The graph, and where a sequence of moves leads in it.
/* exported Model */

/**
 * @typedef {object} Summary
 * @property {number} rows
 * @property {number} cols
 * @property {"full" | "none"} symmetry
 * @property {"depth" | "global"} dedup
 * @property {number[]} states_per_depth
 * @property {string} path
 * @property {number[]} path_nodes
 */
/**
 * @typedef {object} PageData
 * @property {Summary} summary
 * @property {string[]} fills The colour of each rank.
 * @property {[depth: number, cells: string, best: number, omitted: number][]} nodes
 * @property {[source: number, target: number, move: Move, transform: string][]} edges
 */
/** @typedef {{source: State, target: State, move: Move, transform: string}} Transition */
/**
 * @typedef {object} State
 * @property {number} id
 * @property {number} depth
 * @property {string} cells The stored board, a letter a cell.
 * @property {number} best The largest tile still in reach.
 * @property {number} omitted How many of its moves lead to states that were left out.
 * @property {boolean} optimal
 * @property {Transition[]} parents
 * @property {Transition[]} children
 */
/**
 * Where the player is. `board` is the real one, which may be an image of the state's.
 * @typedef {{state: State, board: Board, move?: Move}} Step
 */

const FIRST_LETTER = "A".charCodeAt(0);

class Model {
  /** @param {PageData} data */
  constructor({ summary, fills, nodes, edges }) {
    this.summary = summary;
    this.fills = fills;
    /** @type {State[]} */
    this.states = nodes.map(([depth, cells, best, omitted], id) => {
      const optimal = summary.path_nodes[depth] === id;
      return { id, depth, cells, best, omitted, optimal, parents: [], children: [] };
    });
    for (const [source, target, move, transform] of edges) {
      const transition = {
        source: this.states[source],
        target: this.states[target],
        move,
        transform,
      };
      transition.source.children.push(transition);
      transition.target.parents.push(transition);
    }
    /** @type {Step} */
    this.start = { state: this.states[0], board: this.boardOf(this.states[0]) };
    this.marks = this.#winningTiles();
  }

  /**
   * @param {State} state
   * @returns {Board}
   */
  boardOf(state) {
    return Array.from(state.cells, (letter) => letter.charCodeAt(0) - FIRST_LETTER);
  }

  /**
   * Where `move` leads from `step`, or why it leads nowhere.
   * @param {Step} step
   * @param {Move} move
   * @returns {Step | string}
   */
  advance({ state, board: before }, move) {
    const { board, changed } = slide(this.summary, before, move);
    if (!changed) return "no change";
    const boards = this.summary.symmetry === "full" ? images(this.summary, board) : [board];
    const spellings = boards.map((image) =>
      String.fromCharCode(...image.map((rank) => rank + FIRST_LETTER)),
    );
    /** @param {State} other */
    const matches = (other) => spellings.includes(other.cells);
    // Global deduplication draws no edge back to a board that is already known.
    const next =
      state.children.map(({ target }) => target).find(matches) ??
      (this.summary.dedup === "global" ? this.states.find(matches) : undefined);
    if (next) return { state: next, board, move };
    return state.depth + 1 < this.summary.states_per_depth.length ? "left out" : "too deep";
  }

  /**
   * The steps of as much of `path` as can be played.
   * @param {string} path
   * @returns {Step[]}
   */
  walk(path) {
    const steps = [this.start];
    for (const letter of path) {
      const move = MOVES.find((known) => known === letter);
      const next = move && this.advance(steps[steps.length - 1], move);
      if (typeof next !== "object") break;
      steps.push(next);
    }
    return steps;
  }

  /**
   * The real moves that go through `state`'s first parents.
   * @param {State} state
   */
  routeTo(state) {
    const route = [];
    for (let [edge] = state.parents; edge; [edge] = edge.source.parents) route.unshift(edge);
    const steps = [this.start];
    for (const { target, move } of route) {
      // Past an edge with a transform, the real move is no longer the one on the edge.
      const options = [move, ...MOVES].map((real) => this.advance(steps[steps.length - 1], real));
      steps.push(
        /** @type {Step} */ (
          options.find((next) => typeof next === "object" && next.state === target)
        ),
      );
    }
    return steps;
  }

  /** For each step of the optimal path, the cells that go into the winning tile. */
  #winningTiles() {
    const steps = this.walk(this.summary.path);
    const last = steps[steps.length - 1].board;
    const marks = [new Set([last.indexOf(Math.max(...last))])];
    for (let i = steps.length - 1; i > 0; i--) {
      const { destinations } = slide(
        this.summary,
        steps[i - 1].board,
        /** @type {Move} */ (steps[i].move),
      );
      marks.unshift(
        new Set([...destinations].filter(([, to]) => marks[0].has(to)).map(([from]) => from)),
      );
    }
    return marks;
  }
}
