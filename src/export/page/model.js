// This folder holds the viewer: the page that `slidegraph export -o graph.html` writes. The viewer
// lets a user walk through a graph of states. Read this file first, and then main.js.
//
// This file describes the graph that ../html.rs writes into the page, and follows paths through it.
// The scripts contain no rule of 2048. They look up the result of every move in that graph.
//
// The scripts use three terms:
// - A *rank* is a tile's index in `data.tiles`. Rank 0 is an empty cell, and a larger tile has a
//   larger rank.
// - A *transform* is a rotation or reflection of a board. It is an index in `data.transforms`.
// - A *visit* is a state together with the path that the user played to reach that state.
//
// The graph stores one board for all the rotations and reflections of a state. For example, moving
// left on the row [2, 2] gives [4, 0], and moving right gives [0, 4]. The graph stores only [4, 0].
// The visit after "right" therefore records a reflection, and the viewer undoes that reflection to
// show [0, 4], which is the board that the user expects.

/** @typedef {number[]} Board The rank of the tile in each cell, in reading order. */
/**
 * An edge of the graph, which says where one move leads.
 * - `target` is the index of the state that the move reaches, or -1 if the page omits that state.
 * - `transform` turns the board after the move into the stored board of the target.
 * - `best` is the rank of the largest tile that can still be made after the move, if it is known.
 * - `distances` is given when that largest tile depends on how many moves are left. It has one
 *   entry for each rank above the start's largest tile, from the lowest rank up. An entry is the
 *   fewest moves that make a tile of that rank from the target.
 * @typedef {[target: number, transform: number, best: number | null, ...distances: number[]]} Edge
 */
/**
 * A state of the graph.
 * - `cells` has one letter for each cell: "A" for rank 0, "B" for rank 1, and so on.
 * - `best` is the rank of the largest tile that can still be made from the state.
 * - `edges` has one entry for each move. The entry is null if the move changes nothing, or if the
 *   state has no moves left.
 * - `number` is the state's id in the whole graph, of which the page may hold only a part.
 * @typedef {[depth: number, cells: string, best: number, edges: (Edge | null)[], number: number]} State
 */
/**
 * What one rotation or reflection does to cells, to moves and to other transforms.
 * @typedef {object} Transform
 * @property {number[]} sources For each cell of the result, the cell that its tile comes from.
 * @property {Move[]} moves For each move, the move that has the same effect on the transformed board.
 * @property {number[]} then `then[t]` is the one transform that has the same effect as this
 *   transform followed by transform `t`.
 * @property {number} inverse The transform that undoes this one.
 */
/**
 * Everything that the exporter writes into the page.
 * @typedef {object} PageData
 * @property {number} rows
 * @property {number} cols
 * @property {number | null} horizon The most moves that may be made, or null if there is no limit.
 * @property {boolean} complete False if a limit on time or memory stopped the search early.
 * @property {number[]} counts The number of states at each depth of the whole graph.
 * @property {Move[]} path The optimal path.
 * @property {number[][]} marks For each board of the optimal path, the cells whose tiles end up in
 *   the largest tile.
 * @property {{letter: string, spellings: string[]}[]} moves The ways to write each move.
 * @property {string} separators The characters that may stand between two moves in the address.
 * @property {Transform[]} transforms
 * @property {{label: string, fill: string, ink: string}[]} tiles The text, the background colour
 *   and the text colour of the tile of each rank.
 * @property {number[]} keyed The ranks that the colour legend lists. The list is empty if the board
 *   is small enough to show a number on each tile.
 * @property {{rank: number, fill: string, ink: string}[]} shades The colours of the overview's dots.
 *   A dot's colour stands for the largest tile that can still be made from its state.
 * @property {State[]} states The states in order of depth. The first state is the start.
 */
/**
 * A state together with the path that was played to reach it.
 * @typedef {object} Visit
 * @property {Move[]} path The moves that were played from the start.
 * @property {number} id The index of the state in `data.states`.
 * @property {number} toStored The transform that turns the played board into the state's stored board.
 * @property {Visit | null} previous The visit before the last move, or null at the start.
 */
/**
 * The result of trying one move.
 * @typedef {object} Attempt
 * @property {"open" | "spent" | "idle" | "absent"} kind "open" means that the move can be made.
 *   "spent" means that no moves are left, "idle" that the move changes nothing, and "absent" that
 *   the page omits the state that the move reaches.
 * @property {number | null} best The rank of the largest tile that can still be made after the
 *   move, or null if that is not known.
 * @property {Visit | null} next The visit after the move, if the move can be made.
 */

/** @type {PageData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {Move[]} */
const MOVES = [0, 1, 2, 3];
/** @type {Visit} */
const START = { path: [], id: 0, toStored: 0, previous: null };
const EMPTY_CELL_CODE = "A".charCodeAt(0);

/**
 * Returns the state at index `id` of `data.states`, with a name for each of its parts.
 * @param {number} id
 */
function stateOf(id) {
  const [depth, cells, best, edges, number = id] = data.states[id];
  return { depth, cells, best, edges, number };
}

/**
 * For each state, the edges that lead to that state. Each list starts with the edge through which
 * the search first reached the state.
 * @type {{source: number, move: Move}[][]}
 */
const incoming = data.states.map(() => []);
for (const source of data.states.keys()) {
  for (const move of MOVES) {
    const target = stateOf(source).edges[move]?.[0] ?? -1;
    if (target >= 0) incoming[target].push({ source, move });
  }
}

/**
 * Returns whether several edges lead to a state. The search expands such a state only once.
 * @param {number} id
 */
const hasSeveralIncomingEdges = (id) => incoming[id].length > 1;

/**
 * Returns the board that the visit's path really produces. The stored board of the state may be a
 * rotation or reflection of that board.
 * @param {Visit} visit
 * @returns {Board}
 */
function boardOf({ id, toStored }) {
  const { cells } = stateOf(id);
  const toPlayed = data.transforms[toStored].inverse;
  return data.transforms[toPlayed].sources.map((cell) => cells.charCodeAt(cell) - EMPTY_CELL_CODE);
}

/** The rank of the largest tile on the start board. */
const START_RANK = Math.max(...boardOf(START));

/** @param {Visit} visit */
const movesLeft = (visit) => (data.horizon ?? Infinity) - visit.path.length;

/**
 * Looks up what `move` does to the board of `visit`.
 * @param {Visit} visit
 * @param {Move} move
 * @returns {Attempt}
 */
function tryMove(visit, move) {
  if (movesLeft(visit) === 0) return { kind: "spent", best: null, next: null };
  const storedMove = data.transforms[visit.toStored].moves[move];
  const edge = stateOf(visit.id).edges[storedMove];
  if (!edge) return { kind: "idle", best: null, next: null };

  const [target, transform, storedBest, ...distances] = edge;
  // `distances` has one entry for each rank above `START_RANK`. So the best rank is `START_RANK`
  // plus the number of those ranks that can be made in the moves that remain after this move.
  const reachable = distances.filter((distance) => distance < movesLeft(visit));
  const best = distances.length > 0 ? START_RANK + reachable.length : storedBest;
  if (target < 0) return { kind: "absent", best, next: null };

  const toStored = data.transforms[visit.toStored].then[transform];
  const next = { path: [...visit.path, move], id: target, toStored, previous: visit };
  return { kind: "open", best, next };
}

/**
 * Returns the rank of the largest tile that can still be made from `visit`, or null if that is not
 * known.
 * @param {Visit} visit
 */
function bestOf({ previous, path }) {
  if (!previous) return stateOf(START.id).best;
  return tryMove(previous, path[path.length - 1]).best;
}

/**
 * Plays `path` from the start, and skips the moves that change nothing. If a move cannot be made
 * for another reason, the function stops there and returns that move as `blocked`.
 * @param {Move[]} path
 * @returns {{visit: Visit, blocked: Move | null}}
 */
function play(path) {
  let visit = START;
  for (const move of path) {
    const { kind, next } = tryMove(visit, move);
    if (next) visit = next;
    else if (kind !== "idle") return { visit, blocked: move };
  }
  return { visit, blocked: null };
}

/**
 * Converts a move on a state's stored board into the same move on the board that was played.
 * @param {Visit} visit
 * @param {Move} storedMove
 */
function asPlayed({ toStored }, storedMove) {
  const toPlayed = data.transforms[toStored].inverse;
  return data.transforms[toPlayed].moves[storedMove];
}

/**
 * Returns the visit that reaches state `id` along the path by which the search first found it.
 * @param {number} id
 * @returns {Visit}
 */
function firstVisitOf(id) {
  /** @type {Move[]} */
  const storedMoves = [];
  let ancestor = id;
  while (ancestor !== START.id && incoming[ancestor].length > 0) {
    const [firstEdge] = incoming[ancestor];
    storedMoves.push(firstEdge.move);
    ancestor = firstEdge.source;
  }
  let visit = START;
  for (const storedMove of storedMoves.reverse()) {
    visit = tryMove(visit, asPlayed(visit, storedMove)).next ?? visit;
  }
  return visit;
}

/**
 * Finds the parents of a visit's state, apart from the parent that the visit came from. `shown`
 * holds at most `limit` parents, and `omitted` counts the remaining parents.
 * @param {Visit} visit
 * @param {number} limit
 */
function otherParents(visit, limit) {
  const sources = new Set(incoming[visit.id].map(({ source }) => source));
  if (visit.previous) sources.delete(visit.previous.id);
  const shown = [...sources].slice(0, limit).map((source) => arrivalFrom(source, visit));
  return { shown, omitted: sources.size - shown.length };
}

/**
 * Finds a move that leads from state `source` to the state of `visit`. The function prefers a move
 * that gives exactly the visit's board. `isExact` is false if every such move gives only a
 * rotation or reflection of that board.
 * @param {number} source
 * @param {Visit} visit
 */
function arrivalFrom(source, visit) {
  const parent = firstVisitOf(source);
  const edges = incoming[visit.id].filter((edge) => edge.source === source);
  const moves = edges.map((edge) => asPlayed(parent, edge.move));
  for (const move of moves) {
    const { next } = tryMove(parent, move);
    const isExact = next !== null && String(boardOf(next)) === String(boardOf(visit));
    if (isExact) return { parent, move, isExact };
  }
  return { parent, move: moves[0], isExact: false };
}

/**
 * Returns whether the optimal path starts with the moves of `path`.
 * @param {Move[]} path
 */
const isOptimal = (path) => path.every((move, step) => data.path[step] === move);

/**
 * Lists the visits along a path, from the start up to and including `visit`.
 * @param {Visit} visit
 */
function trailOf(visit) {
  const trail = [visit];
  for (let earlier = visit.previous; earlier; earlier = earlier.previous) trail.push(earlier);
  return trail.reverse();
}
