// Time and memory by case, on a log scale, with the limit drawn.

const MEASURES = [
  { title: "CPU time", key: "cpu_ms", limit: "time_limit_ms", format: time, base: 10, least: 0.1 },
  {
    title: "Peak memory",
    key: "memory_kib",
    limit: "memory_limit_kib",
    format: memory,
    base: 4,
    least: 1,
  },
];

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
/** Above this many cases, marks shrink and lose the lines between them. */
const FEW_CASES = 60;
const POINTER_REACH = 24;

const seriesStyle = (index) => ({
  shape: SHAPES[index % SHAPES.length],
  colour: { "--series": `var(--series-${index % SERIES_COLOURS})` },
});

const swatchOf = ({ shape, colour }) =>
  svg("svg", { width: 14, height: 14 }, colour, svg("path.marks", { d: `M7 7${shape(4)}` }));

function chartsView(problem, reveal) {
  const series = problem.solutions
    .filter((solution) => MEASURES.some(({ key }) => figures(solution.cases, key).length))
    .map((solution, index) => ({ solution, ...seriesStyle(index) }));
  if (!series.length) return null;
  const frames = MEASURES.map(() => el("figure.chart.card"));
  const chosen = new Set();

  function draw() {
    const shown = series.filter((one) => !chosen.size || chosen.has(one));
    const width = frames[0].clientWidth;
    MEASURES.forEach((measure, index) => {
      const values = problem.solutions.flatMap((solution) => figures(solution.cases, measure.key));
      const scale = logScale(values, problem[measure.limit], measure);
      refill(frames[index], chart({ problem, measure, scale, shown, width, reveal }));
    });
  }

  function toggle(one) {
    const onclick = ({ currentTarget }) => {
      if (!chosen.delete(one)) chosen.add(one);
      currentTarget.setAttribute("aria-pressed", chosen.has(one));
      draw();
    };
    const name = nameOf(one.solution.name);
    return el("button", { onclick, "aria-pressed": "false" }, swatchOf(one), name);
  }

  // Its width is known once it is on the page.
  queueMicrotask(draw);
  window.onresize = draw;
  return section(
    "charts",
    "Time and memory",
    null,
    el("div.series", series.map(toggle)),
    el("div.charts", frames),
    el("p.legend", "Log scales. Hollow marks are failures. Choose solutions to see only those."),
  );
}

const isFailure = ({ tone }) => tone === "failed" || tone === "expected";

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
    svg("text", { x: PLOT.left + 4, y: scale.y(limit) - 5 }, `limit ${format(limit)}`);
  return {
    grid: svg("g.ticks", scale.ticks.map(tick)),
    limitLine: limit && svg("g.limit", rule(limit), limitLabel()),
  };
}

function chart({ problem, measure, scale, shown, width, reveal }) {
  const right = width - PLOT.right;
  const step = (right - PLOT.left) / problem.cases.length;
  const few = problem.cases.length <= FEW_CASES;
  // Solutions stand a little apart within a case, so that equal figures stay visible.
  const apart = Math.min(5, (step * 0.6) / shown.length);
  const points = shown.map(({ solution }, index) =>
    solution.cases.flatMap((result, row) => {
      if (result[measure.key] == null) return [];
      const x = PLOT.left + (row + 0.5) * step + (index - (shown.length - 1) / 2) * apart;
      return { x: Math.round(x), y: Math.round(scale.y(result[measure.key])), solution, result };
    }),
  );
  const plotted = shown.map(({ shape, colour }, index) => {
    const outline = shape(few ? 3 : 1.5);
    const marks = (failing) => {
      const kept = points[index].filter(({ result }) => isFailure(result) === failing);
      return { d: kept.map(({ x, y }) => `M${x} ${y}${outline}`).join("") };
    };
    const trend = few && svg("polyline", { points: points[index].map(({ x, y }) => [x, y]) });
    return svg(
      "g.plotted",
      colour,
      trend,
      svg("path.marks", marks(false)),
      svg("path.hollow", marks(true)),
    );
  });

  const { grid, limitLine } = rules(scale, measure.format, problem[measure.limit], width);
  const readout = el("output.muted");
  const ring = svg("circle.ring");
  const nearest = (event) => nearestPoint(points.flat(), event);
  const onpointermove = (event) => {
    const { x = 0, y = 0, solution, result } = nearest(event) ?? {};
    fill(ring, [], { transform: `translate(${x} ${y})`, r: result ? 7 : 0 });
    const figure = result && `${result.verdict} ${measure.format(result[measure.key])}`;
    refill(readout, result && visible(dotted(solution.name, result.name, figure)));
  };
  const onclick = (event) => {
    const point = nearest(event);
    if (point) reveal(point.solution.name, point.result.name);
  };
  return [
    el("figcaption", el("b", measure.title), readout),
    svg(
      "svg",
      { width, height: PLOT.height, role: "img", "aria-label": `${measure.title} by case` },
      grid,
      caseLabels(problem.cases, step),
      plotted,
      limitLine,
      ring,
      svg("rect", {
        width,
        height: PLOT.height,
        onpointermove,
        onpointerleave: onpointermove,
        onclick,
      }),
    ),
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

/** As many names as fit, cut at the start because names differ at the end. */
function caseLabels(cases, step) {
  const [longest, characterWidth] = [12, 6.7];
  const names = cases.map(({ name }) => visible(name));
  const length = Math.min(longest, largest(names.map((name) => name.length)));
  const every = Math.ceil(((length + 1.5) * characterWidth) / step);
  const label = (name, row) =>
    row % every === Math.floor((every - 1) / 2) &&
    (every < 3 || row + every / 2 <= cases.length) &&
    svg(
      "text",
      { x: PLOT.left + (row + 0.5) * step, y: PLOT.bottom + 19 },
      name.length > longest ? `…${name.slice(1 - longest)}` : name,
    );
  return svg("g.cases", names.map(label));
}
