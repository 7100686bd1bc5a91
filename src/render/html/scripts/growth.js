// `bench --sizes`: time against the input's size, and where each solution meets the limit.

/** Sizes that span more than this factor get a log scale. */
const WIDE_RANGE = 30;
const SIZE_LABEL_WIDTH = 64;

function growthView({ growth, time_limit_ms: limit }) {
  if (!growth?.curves.length) return null;
  const series = growth.curves.map((curve, index) => ({
    ...curve,
    ...seriesStyle(index),
    name: curve.solution,
    plotted: curve.points
      .map((point, step) => ({ ...point, size: growth.steps[step]?.size }))
      .filter(({ size }) => size != null),
  }));
  const draw = (shown, width) => [growthChart(growth, shown, limit, width)];
  return section(
    "growth",
    "Growth",
    null,
    chartFrames(series, 1, draw),
    el(
      "p.legend",
      "One random input of each size, whose output is not checked. ",
      "Hollow marks are failures, and dashed lines are guesses.",
    ),
    el("details", el("summary", "Time and memory by size"), growthTable(growth)),
  );
}

function growthTable({ measure, steps, curves }) {
  const cell = (point) =>
    point?.failure
      ? toned("failed", point.failure)
      : point && [time(point.time_ms), el("span.muted", ` · ${memory(point.memory_kib)}`)];
  const row = ({ size }, step) => [
    size?.toLocaleString("en") ?? "most tests",
    ...curves.map((curve) => cell(curve.points[step])),
  ];
  const headings = [visible(measure), ...curves.map(({ solution }) => nameOf(solution))];
  return table(headings.map(ofFigures), steps.map(row));
}

function sizeScale(sizes, width) {
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const isWide = least > 0 && most / least > WIDE_RANGE;
  const place = isWide ? Math.log10 : (size) => size;
  const span = place(most) - place(least) || 1;
  const room = width - PLOT.left - PLOT.right - 24;
  const count = Math.floor(place(most)) - Math.ceil(place(least)) + 1;
  const every = Math.max(1, Math.ceil(count / Math.max(1, room / SIZE_LABEL_WIDTH)));
  const tick = (_, step) => Math.ceil(place(least)) + step * every;
  const places = Array.from({ length: Math.ceil(count / every) }, tick);
  return {
    ticks: isWide ? places.map((power) => 10 ** power) : places,
    x: (size) => PLOT.left + 12 + ((place(size) - place(least)) / span) * room,
  };
}

function growthChart({ clock, measure }, series, limit, width) {
  const points = series.flatMap(({ plotted }) => plotted);
  if (!points.length) return null;
  const sizes = [...points.map(({ size }) => size), ...series.flatMap((one) => one.crossing ?? [])];
  const { x, ticks } = sizeScale(sizes, width);
  const scale = logScale(figures(points, "time_ms"), limit, MEASURES[0]);
  const at = ({ size, time_ms }) => [Math.round(x(size)), Math.round(scale.y(time_ms))];
  const curve = ({ plotted, crossing, shape, colour }) => {
    const passed = plotted.filter(({ failure }) => !failure);
    const mark = (point) =>
      svg(point.failure ? "path.hollow" : "path.marks", {
        d: `M${at(point).join(" ")}${shape(3)}`,
      });
    const guess = crossing && limit && [passed.at(-1), { size: crossing, time_ms: limit }];
    return svg(
      "g.plotted",
      colour,
      svg("polyline.measured", { points: passed.map(at) }),
      guess?.[0] && svg("polyline.guessed", { points: guess.map(at) }),
      plotted.map(mark),
    );
  };
  const short = (size) => (size < 1e5 ? `${size}` : size.toExponential().replace("+", ""));
  const label = (size) => svg("text", { x: x(size), y: PLOT.bottom + 19 }, short(size));
  const { grid, limitLine } = rules(scale, time, limit, width);
  const pointing = {
    points: series.flatMap(({ name, plotted }) =>
      plotted.map((point) => ({ ...point, name, x: at(point)[0], y: at(point)[1] })),
    ),
    describe: ({ name, size, failure, time_ms }) =>
      dotted(name, `${measure} = ${size}`, failure ?? time(time_ms)),
  };
  return pointedChart(
    { title: `${CLOCK_WORDS[clock]} by ${measure}`, width, ...pointing },
    grid,
    svg("g.cases", ticks.map(label)),
    limitLine,
    series.map(curve),
  );
}
