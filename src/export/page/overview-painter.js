// Painting the overview.

const OPTIMAL_IDS = trailOf(play(data.path).place).map(({ id }) => id);
/** The states of each shade, so that a colour is set once. */
const SHADED = data.shades.map(({ rank, fill }) => ({
  fill,
  ids: data.states.flatMap(([, , best], id) => (best === rank ? [id] : [])),
}));

/** @param {Overview} overview */
function paintOverview(overview) {
  const { canvas, dots, place, scale, firsts } = overview;
  const { clientWidth: width, clientHeight: height } = canvas;
  const project = overview.projection();
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(canvas);
  const color = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  pen.scale(devicePixelRatio, devicePixelRatio);

  Object.assign(pen, { strokeStyle: color("meeting"), lineWidth: 1.5 });
  for (const { fill, ids } of SHADED) {
    pen.fillStyle = fill;
    for (const id of ids) {
      const { x, y } = project(dots[id]);
      if (x < 0 || y < 0 || x > width || y > height) continue;
      const side = Math.min(
        Math.max(0.75 * Math.min(dots[id].width * scale.x, dots[id].height * scale.y), 1.2),
        12,
      );
      // A dot too small to look round is far quicker to draw square.
      if (side < 4) pen.fillRect(x - side / 2, y - side / 2, side, side);
      else pen.fill(circle({ x, y }, side / 2));
      if (side >= 5 && isMeeting(id)) pen.stroke(circle({ x, y }, side / 2 + 1));
    }
  }

  /** @param {number[]} ids @param {string} name @param {number} lineWidth */
  const line = (ids, name, lineWidth) => {
    Object.assign(pen, { strokeStyle: color(name), lineWidth, lineJoin: "round" });
    pen.beginPath();
    for (const { x, y } of ids.map((id) => project(dots[id]))) pen.lineTo(x, y);
    pen.stroke();
  };
  for (const { source } of incoming[place.id]) line([source, place.id], "muted", 1);
  for (const link of data.states[place.id][3])
    if (link && link[0] >= 0) line([place.id, link[0]], "muted", 1);
  // A path hides the dots that it only passes, and its own are drawn over it.
  const yours = trailOf(place).map(({ id }) => id);
  for (const ids of [OPTIMAL_IDS, yours]) line(ids, "panel", 7);
  line(OPTIMAL_IDS, "optimal", 4);
  line(yours, "yours", 2);
  for (const id of [...OPTIMAL_IDS, ...yours]) {
    const dot = circle(project(dots[id]), 5);
    pen.fillStyle = data.shades.find(({ rank }) => rank === data.states[id][2])?.fill ?? "";
    pen.strokeStyle = color(OPTIMAL_IDS.includes(id) ? "optimal" : "yours");
    pen.fill(dot);
    pen.stroke(dot);
  }
  Object.assign(pen, { strokeStyle: color("text"), lineWidth: 2.5 });
  pen.stroke(circle(project(dots[place.id]), 9));

  // Only as many depths are named as there is room for.
  const depths = firsts.length - 1;
  const band = scale.y / depths;
  const every =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((step) => step * band >= 18) ?? 5000;
  pen.fillStyle = color("panel");
  pen.fillRect(0, 0, LABEL_WIDTH - 8, height);
  Object.assign(pen, { fillStyle: color("muted"), textAlign: "right", textBaseline: "middle" });
  for (let depth = 0; depth < depths; depth += every) {
    const { y } = project({ x: 0, y: (depth + 0.5) / depths });
    if (y < 0 || y > height) continue;
    pen.font = "bold 11px system-ui, sans-serif";
    pen.fillText(String(depth), LABEL_WIDTH - 10, y, LABEL_WIDTH - 12);
    pen.font = "9px system-ui, sans-serif";
    const shown = firsts[depth + 1] - firsts[depth];
    const lines =
      shown < data.counts[depth] ? [`${shown} /`, `${data.counts[depth]}`] : [`×${shown}`];
    if (band < 18 + 12 * lines.length) continue;
    lines.forEach((text, index) =>
      pen.fillText(text, LABEL_WIDTH - 10, y + 12 + 10 * index, LABEL_WIDTH - 12),
    );
  }
}

/** @param {Point} centre @param {number} radius */
function circle({ x, y }, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
