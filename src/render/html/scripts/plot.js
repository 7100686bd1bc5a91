// What all charts share: marks, scales, a choice of series, and the pointer.

// Five shapes and seven colours give 35 different pairs.
const SERIES_COLOURS = 7;
const SHAPES = [
  (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
  (r) => `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  (r) => `m0 ${-r - 1}l${r + 1} ${2 * r + 1}h${-2 * r - 2}z`,
  (r) => `m0 ${-r - 1}l${r + 1} ${r + 1}l${-r - 1} ${r + 1}l${-r - 1} ${-r - 1}z`,
  (r) => `m0 ${r + 1}l${r + 1} ${-2 * r - 1}h${-2 * r - 2}z`,
];
const PLOT = { left: 62, right: 14, top: 14, bottom: 224, height: 252 };
const POINTER_REACH = 24;

const seriesStyle = (index) => ({
  shape: SHAPES[index % SHAPES.length],
  colour: { "--series": `var(--series-${index % SERIES_COLOURS})` },
});

const swatchOf = ({ shape, colour }) =>
  svg("svg", { width: 14, height: 14 }, colour, svg("path.marks", { d: `M7 7${shape(4)}` }));

function logScale(measured, limit, { base, least }) {
  const values = limit ? [...measured, limit] : measured;
  const power = (value) => Math.log(Math.max(least, value)) / Math.log(base);
  const low = Math.floor(power(values.reduce((a, b) => Math.min(a, b), values[0] ?? 0)) + 1e-9);
  const high = Math.max(low + 1, power(largest(values)) + 0.3);
  return {
    ticks: Array.from({ length: Math.floor(high - low) + 1 }, (_, step) => base ** (low + step)),
    y: (value) => PLOT.bottom - ((power(value) - low) / (high - low)) * (PLOT.bottom - PLOT.top),
  };
}

/** The horizontal lines of a chart. */
function rules(scale, format, limit, width) {
  const rule = (value) =>
    svg("line", { x1: PLOT.left, x2: width - PLOT.right, y1: scale.y(value), y2: scale.y(value) });
  const tick = (value) => [
    rule(value),
    svg("text", { x: PLOT.left - 8, y: scale.y(value) + 4 }, format(value)),
  ];
  const limitLabel = () =>
    svg("text", { x: PLOT.left + 4, y: scale.y(limit) + 13 }, `limit ${format(limit)}`);
  return {
    grid: svg("g.ticks", scale.ticks.map(tick)),
    limitLine: limit && svg("g.limit", rule(limit), limitLabel()),
  };
}

/**
 * Charts with a button for each series. `draw(shown, width)` gives the content of each frame.
 * They are drawn once they have a width, and so after the rest of the page.
 */
function chartFrames(series, count, draw) {
  const frames = Array.from({ length: count }, () => el("figure.chart.card"));
  const chosen = new Set();

  function redraw() {
    const shown = series.filter((one) => !chosen.size || chosen.has(one));
    const width = frames[0].clientWidth;
    if (width) draw(shown, width).forEach((content, index) => refill(frames[index], content));
  }

  function toggle(one) {
    const onclick = ({ currentTarget }) => {
      if (!chosen.delete(one)) chosen.add(one);
      currentTarget.setAttribute("aria-pressed", chosen.has(one));
      redraw();
    };
    return el("button", { onclick, "aria-pressed": "false" }, swatchOf(one), nameOf(one.name));
  }

  new ResizeObserver(() => setTimeout(redraw)).observe(frames[0]);
  return [el("div.series", series.map(toggle)), el("div.charts", frames)];
}

/** The point nearest to the pointer is ringed, and `describe` puts it into words. */
function pointedChart({ title, width, points, describe, onpick }, ...content) {
  const readout = el("output.muted");
  const ring = svg("circle.ring");
  const point = (event) => {
    const nearest = nearestPoint(points, event);
    fill(ring, [], { transform: `translate(${nearest?.x ?? 0} ${nearest?.y ?? 0})` });
    fill(ring, [], { r: nearest ? 7 : 0 });
    refill(readout, nearest && visible(describe(nearest)));
    return nearest;
  };
  const onclick = (event) => {
    const nearest = point(event);
    if (nearest) onpick?.(nearest);
  };
  const size = { width, height: PLOT.height };
  const surface = svg("rect", size, { onpointermove: point, onpointerleave: point, onclick });
  return [
    el("figcaption", el("b", title), readout),
    svg("svg", size, { role: "img", "aria-label": title }, content, ring, surface),
  ];
}

function nearestPoint(points, { currentTarget, clientX, clientY }) {
  const { left, top } = currentTarget.getBoundingClientRect();
  let [nearest, reach] = [null, POINTER_REACH];
  for (const point of points) {
    const distance = Math.hypot(left + point.x - clientX, top + point.y - clientY);
    if (distance < reach) [nearest, reach] = [point, distance];
  }
  return nearest;
}
