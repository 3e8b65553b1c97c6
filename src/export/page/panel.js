// The panel that describes the selected state.
/* exported Panel, byId */

/** @type {Record<Move, string>} */
const MOVE_NAMES = { U: "↑ up", D: "↓ down", L: "← left", R: "→ right" };

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {...(string | HTMLElement)} children
 */
function create(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

class Panel {
  /**
   * @param {Model} model
   * @param {(move: Move) => void} onMove
   * @param {(steps: Step[]) => void} onRoute
   */
  constructor(model, onMove, onRoute) {
    this.model = model;
    this.onRoute = onRoute;
    this.moves = MOVES.map((move) => {
      const button = create("button");
      button.addEventListener("click", () => onMove(move));
      return { move, button };
    });
    byId("moves").append(...this.moves.map(({ button }) => button));

    const counts = model.summary.states_per_depth;
    const most = counts.reduce((a, b) => Math.max(a, b));
    this.bars = counts.map((count, depth) => {
      const bar = create("i");
      bar.style.width = `${(100 * count) / most}%`;
      return byId("chart").appendChild(
        create(
          "div",
          create("span", String(depth)),
          bar,
          create("span", count.toLocaleString("en")),
        ),
      );
    });
  }

  /** @param {Step[]} steps */
  show(steps) {
    const step = steps[steps.length - 1];
    const { state, board } = step;
    const tile = tileValue(Math.max(...board));
    byId("state").textContent = `State ${state.id} · depth ${state.depth} · largest tile ${tile}`;
    const turned = this.model.boardOf(state).some((rank, cell) => rank !== board[cell]);
    this.note(
      turned
        ? "The graph shows this board turned or mirrored."
        : state.optimal
          ? "On the optimal path."
          : "",
    );
    byId("route").textContent =
      steps
        .slice(1)
        .map(({ move }) => move)
        .join(" ") || "No move: this is the start.";
    this.bars.forEach((bar, depth) => bar.classList.toggle("current", depth === state.depth));

    for (const { move, button } of this.moves) {
      const next = this.model.advance(step, move);
      const best = typeof next === "string" ? undefined : next.state.best;
      button.replaceChildren(
        create("span", MOVE_NAMES[move]),
        create("span", String(best ?? next)),
      );
      button.ariaDisabled = String(best === undefined);
      button.classList.toggle("best", best === state.best && best > tile);
    }
    const parents = state.parents.map((edge) => {
      const transform = edge.transform === "identity" ? "" : ` (${edge.transform})`;
      const button = create("button", `State ${edge.source.id} by ${edge.move}${transform}`);
      button.addEventListener("click", () => this.onRoute(this.model.routeTo(edge.source)));
      return button;
    });
    byId("parents").replaceChildren(...(parents.length > 0 ? parents : ["None."]));
  }

  /** @param {string} text */
  note(text) {
    byId("note").textContent = text;
  }
}
