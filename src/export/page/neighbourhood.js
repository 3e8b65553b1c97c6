// This file draws the states around the current state: the path that led to the current state, its
// parents, its children and its grandchildren. Each state is drawn as a button with a small board.

/** The row that shows the user's path holds at most this many of the latest boards. */
const MAX_TRAIL_SHOWN = 12;
/** How many parents are shown at first, besides the parent that the user came from. */
const PARENTS_SHOWN_AT_FIRST = 3;
/** The number of parents that each press of the "more" button adds. */
const PARENTS_ADDED_PER_PRESS = 12;

/**
 * Writes the largest tile that can still be made, such as "best 128". An unknown tile gives "".
 * @param {number | null} rank
 */
const bestLabel = (rank) => (rank === null ? "" : `${words.best} ${tileText(rank)}`);

/**
 * Makes a button that shows the board of `visit`. Pressing the button makes that board the
 * current board.
 * @param {Visit} visit
 * @param {string} caption
 */
function nodeButton(visit, caption = bestLabel(bestOf(visit))) {
  const className = hasSeveralIncomingEdges(visit.id) ? "node meeting" : "node";
  const button = element("button", className, thumbnail(visit), caption);
  const path = spell(visit.path);
  button.dataset.path = path;
  const name = path === "" ? words.start : fill(words.afterPath, { path });
  const tiles = IS_CROWDED ? "" : `: ${describeBoard(boardOf(visit))}`;
  button.setAttribute("aria-label", `${name}, ${caption}${tiles}`);
  button.onclick = (event) => {
    // The first click of a double click redraws the buttons, so the second click would press a
    // different button. The second click is therefore ignored.
    if (event.detail > 1) return;
    goTo(visit);
    // `goTo` has removed this button, so the focus moves to the current board.
    byId("board").focus();
  };
  return button;
}

/**
 * Makes a list item that holds an edge, labelled with the letter of `move`, and the elements at
 * the end of that edge. If `move` is undefined, the item has no edge.
 * @param {Move | undefined} move
 * @param {string} className
 * @param {Node[]} ends
 */
function edgeItem(move, className, ...ends) {
  const edge = move === undefined ? [] : [element("span", "edge", data.moves[move].letter)];
  return element("li", className, ...edge, ...ends);
}

/**
 * Returns the CSS class that colours the last edge of `path`: "optimal" if that edge is on the
 * optimal path, and `otherwise` if it is not.
 * @param {Move[]} path
 */
const edgeClass = (path, otherwise = "") => (isOptimal(path) ? "optimal" : otherwise);

/**
 * Draws the boards that the user passed on the way to `visit`.
 * @param {Visit} visit
 */
function showTrail(visit) {
  const shown = trailOf(visit).slice(-MAX_TRAIL_SHOWN);
  const items = shown.map((step, index) => {
    const caption = step.previous ? fill(words.move, { number: step.path.length }) : words.start;
    const move = index > 0 ? step.path.at(-1) : undefined;
    return edgeItem(move, edgeClass(step.path, "yours"), nodeButton(step, caption));
  });
  byId("trail").replaceChildren(...items);
  byId("trail").scrollLeft = byId("trail").scrollWidth;
}

/**
 * Draws the parent that the user came from, and then at most `limit` other parents.
 * @param {Visit} visit
 * @param {number} limit
 */
function showParents(visit, limit = PARENTS_SHOWN_AT_FIRST) {
  const items = [];
  if (visit.previous) {
    const button = nodeButton(visit.previous, words.yourWay);
    items.push(edgeItem(visit.path.at(-1), edgeClass(visit.path, "yours"), button));
  }
  const { shown, omitted } = otherParents(visit, limit);
  for (const { parent, move, isExact } of shown) {
    const button = nodeButton(parent, isExact ? words.anotherWay : words.turned);
    items.push(edgeItem(move, edgeClass([...parent.path, move]), button));
  }
  if (omitted > 0) {
    const button = element("button", "more", fill(words.more, { count: omitted }));
    button.onclick = () => {
      showParents(visit, limit + PARENTS_ADDED_PER_PRESS);
      byId("parents").querySelectorAll("button")[limit + 1]?.focus();
    };
    items.push(element("li", "", button));
  }
  byId("parents").replaceChildren(...items);
}

/**
 * Draws the result of each of the four moves. A move that cannot be made shows the reason.
 * @param {Visit} visit
 */
function showChildren(visit) {
  const items = MOVES.map((move) => {
    const { kind, next } = tryMove(visit, move);
    if (!next) return edgeItem(move, "", element("p", "node", kind === "open" ? "" : words[kind]));
    return edgeItem(move, edgeClass(next.path), nodeButton(next), grandchildList(next));
  });
  byId("children").replaceChildren(...items);
}

/**
 * Makes the list of the boards that are one move beyond `child`.
 * @param {Visit} child
 */
function grandchildList(child) {
  const list = element("ul", "beyond");
  for (const move of MOVES) {
    const { next } = tryMove(child, move);
    if (next) list.append(edgeItem(move, edgeClass(next.path), nodeButton(next)));
  }
  return list;
}
