// The states around the current one: the way here, the parents, and two moves ahead.

const TRAIL_SHOWN = 12;
const PARENTS_SHOWN = 3;

/** @param {number | null} rank */
const bestLabel = (rank) => (rank === null ? "" : `${words.best} ${data.tiles[rank].label || 0}`);

/** A board that goes to `place` when clicked. @param {Place} place @param {string} caption */
function card(place, caption = bestLabel(bestOf(place))) {
  const board = boardOf(place);
  const button = element(
    "button",
    isMeeting(place.id) ? "card meeting" : "card",
    thumbnail(place),
    caption,
  );
  button.dataset.path = spell(place.path);
  const where =
    place.path.length > 0 ? fill(words.afterPath, { path: spell(place.path) }) : words.start;
  button.setAttribute(
    "aria-label",
    `${where}, ${caption}${IS_CROWDED ? "" : `: ${describeBoard(board)}`}`,
  );
  button.onclick = (event) => {
    // The second half of a double click lands on a board that was not there for the first.
    if (event.detail > 1) return;
    go(place);
    // The button has gone, and the board that it showed is now the current one.
    byId("board").focus();
  };
  return button;
}

/** A list item: an edge with its one letter, and what is at its end.
 * @param {Move | undefined} move @param {string} kind @param {Node[]} ends */
function edgeItem(move, kind, ...ends) {
  const edge = move === undefined ? [] : [element("span", "edge", data.moves[move].letter)];
  return element("li", kind, ...edge, ...ends);
}

/** @param {Move[]} path */
const kindOf = (path) => (isOptimal(path) ? "optimal" : "");

/** @param {Place} place */
function showTrail(place) {
  const trail = trailOf(place);
  const items = trail.slice(-TRAIL_SHOWN).map((step, index) => {
    const caption = step.previous ? fill(words.move, { number: step.path.length }) : words.start;
    return edgeItem(
      index > 0 ? step.path.at(-1) : undefined,
      kindOf(step.path) || "yours",
      card(step, caption),
    );
  });
  byId("trail").replaceChildren(...items);
  byId("trail").scrollLeft = byId("trail").scrollWidth;
}

/** @param {Place} place @param {number} most */
function showParents(place, most = PARENTS_SHOWN) {
  const { shown, more } = otherParents(place, most);
  const items = shown.map(({ parent, move, isExact }) => {
    const caption = isExact ? words.anotherWay : words.turned;
    return edgeItem(move, kindOf([...parent.path, move]), card(parent, caption));
  });
  if (place.previous) {
    items.unshift(
      edgeItem(
        place.path.at(-1),
        kindOf(place.path) || "yours",
        card(place.previous, words.yourWay),
      ),
    );
  }
  if (more > 0) {
    const button = element("button", "more", fill(words.more, { count: more }));
    button.onclick = () => {
      showParents(place, most + 4 * PARENTS_SHOWN);
      byId("parents").querySelectorAll("button")[most + 1]?.focus();
    };
    items.push(element("li", "", button));
  }
  byId("parents").replaceChildren(...items);
}

/** @param {Place} place */
function showChildren(place) {
  const items = MOVES.map((move) => {
    const { kind, next } = tryMove(place, move);
    if (!next) return edgeItem(move, "", element("p", "card", kind === "open" ? "" : words[kind]));
    const beyond = MOVES.flatMap((further) => {
      const far = tryMove(next, further).next;
      return far ? [edgeItem(further, kindOf(far.path), card(far))] : [];
    });
    return edgeItem(move, kindOf(next.path), card(next), element("ul", "beyond", ...beyond));
  });
  byId("children").replaceChildren(...items);
}
