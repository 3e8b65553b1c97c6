// The graph as the export gives it, and paths through it. No rule of the game is written here.

/** @typedef {number[]} Board Each cell's rank, in reading order; 0 is no tile. */
/**
 * Where a move leads: the state, or -1 if the page leaves it out; the transform that turns the
 * board into that state's; the rank of its best tile; and, if that depends on the moves left, the
 * fewest moves to each larger tile than the start's.
 * @typedef {[target: number, transform: number, best: number | null, ...distances: number[]]} Link
 */
/**
 * @typedef {object} PageData
 * @property {number} rows
 * @property {number} cols
 * @property {number | null} horizon The most moves that may be made.
 * @property {boolean} complete
 * @property {number[]} counts The states at each depth of the whole graph.
 * @property {Move[]} path The optimal path.
 * @property {number[][]} marks For each of its boards, the cells that go into the winning tile.
 * @property {{letter: string, spellings: string[]}[]} moves
 * @property {string} separators What may stand between moves in an address.
 * @property {{sources: number[], moves: Move[], then: number[], inverse: number}[]} transforms
 * @property {{label: string, fill: string, ink: string}[]} tiles By rank.
 * @property {number[]} keyed The ranks that need a key, if boards are too large for numbers.
 * @property {{rank: number, fill: string, ink: string}[]} shades The colours of the best tiles.
 * @property {[depth: number, cells: string, best: number, links: (Link | null)[], number: number][]} states
 */
/**
 * A path that has been played. The graph may store its board turned or mirrored.
 * @typedef {object} Place
 * @property {Move[]} path
 * @property {number} id
 * @property {number} toStored The transform from the board as played to the state's.
 * @property {Place | null} previous
 */

/** @type {PageData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {Move[]} */
const MOVES = [0, 1, 2, 3];
/** @type {Place} */
const START = { path: [], id: 0, toStored: 0, previous: null };

/** By state, the edges into it. @type {{source: number, move: Move, transform: number}[][]} */
const incoming = data.states.map(() => []);
data.states.forEach(([, , , links], source) => {
  for (const move of MOVES) {
    const [target, transform] = links[move] ?? [-1, 0];
    if (target >= 0) incoming[target].push({ source, move, transform });
  }
});

/** The id that a state has in the whole graph, of which the page may hold only a part.
 * @param {number} id */
const stateNumber = (id) => data.states[id][4] ?? id;

/** Whether several moves lead to a state, which is then searched only once. @param {number} id */
const isMeeting = (id) => incoming[id].length > 1;

/** The board as it was played. @param {Place} place @returns {Board} */
function boardOf({ id, toStored }) {
  const cells = data.states[id][1];
  const unturn = data.transforms[toStored].inverse;
  return data.transforms[unturn].sources.map((cell) => cells.charCodeAt(cell) - 65);
}

const START_RANK = Math.max(...boardOf(START));

/** @param {Place} place */
const movesLeft = (place) => (data.horizon ?? Infinity) - place.path.length;

/** @param {Place} place @param {Move} move */
const linkOf = ({ id, toStored }, move) =>
  data.states[id][3][data.transforms[toStored].moves[move]];

/**
 * What a move does, and the rank of the largest tile in reach after it, where that is known.
 * @param {Place} place
 * @param {Move} move
 * @returns {{kind: "spent" | "idle" | "absent" | "open", best: number | null, next: Place | null}}
 */
function tryMove(place, move) {
  const link = linkOf(place, move);
  if (movesLeft(place) === 0) return { kind: "spent", best: null, next: null };
  if (!link) return { kind: "idle", best: null, next: null };
  const [id, transform, atBest, ...distances] = link;
  const inReach = distances.filter((distance) => distance < movesLeft(place));
  const best = distances.length > 0 ? START_RANK + inReach.length : atBest;
  if (id < 0) return { kind: "absent", best, next: null };
  const toStored = data.transforms[place.toStored].then[transform];
  return {
    kind: "open",
    best,
    next: { path: [...place.path, move], id, toStored, previous: place },
  };
}

/** The rank of the largest tile in reach, if it is known. @param {Place} place */
function bestOf({ previous, path }) {
  return previous ? tryMove(previous, path[path.length - 1]).best : data.states[0][2];
}

/**
 * Plays `path` for as far as the page goes, passing over moves that change nothing.
 * @param {Move[]} path
 * @returns {{place: Place, blocked: Move | null}}
 */
function play(path) {
  let place = START;
  for (const move of path) {
    const { kind, next } = tryMove(place, move);
    if (!next && kind !== "idle") return { place, blocked: move };
    place = next ?? place;
  }
  return { place, blocked: null };
}

/** The move from `place` that takes this edge of its state. @param {Place} place @param {Move} move */
const asPlayed = ({ toStored }, move) =>
  data.transforms[data.transforms[toStored].inverse].moves[move];

/** The end of the first path to a state. @param {number} id @returns {Place} */
function placeOf(id) {
  const edges = [];
  for (let edge = incoming[id][0]; id > 0 && edge; edge = incoming[id][0]) {
    edges.push(edge);
    id = edge.source;
  }
  return edges.reduceRight(
    (place, { move }) => tryMove(place, asPlayed(place, move)).next ?? place,
    START,
  );
}

/**
 * The other states that lead to that of `place`, each as its first path reaches it, with its move,
 * and whether that gives the board as played or an image of it.
 * @param {Place} place
 * @param {number} most
 */
function otherParents(place, most) {
  const edges = incoming[place.id].filter(({ source }) => source !== place.previous?.id);
  const sources = [...new Set(edges.map(({ source }) => source))];
  const board = String(boardOf(place));
  const shown = sources.slice(0, most).map((id) => {
    const parent = placeOf(id);
    const ways = edges
      .filter(({ source }) => source === id)
      .map((edge) => {
        const move = asPlayed(parent, edge.move);
        const { next } = tryMove(parent, move);
        return { parent, move, isExact: next !== null && String(boardOf(next)) === board };
      });
    return ways.find(({ isExact }) => isExact) ?? ways[0];
  });
  return { shown, more: sources.length - shown.length };
}

/** Whether the optimal path starts with `path`. @param {Move[]} path */
const isOptimal = (path) => path.every((move, step) => data.path[step] === move);

/** The places from the start to `place`. @param {Place} place */
function trailOf(place) {
  const trail = [place];
  for (let step = place.previous; step; step = step.previous) trail.push(step);
  return trail.reverse();
}
