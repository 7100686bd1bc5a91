// `bench --sizes`: time against the input's size, and where each solution meets the limit.

/** Sizes that span more than this factor get a log scale. */
const WIDE_RANGE = 30;
const SIZE_LABEL_WIDTH = 64;

function growthView({ growth, time_limit_ms: limit }) {
  if (!growth?.curves.length) return null;
  const series = growth.curves.map((curve, index) => ({
    ...curve,
    ...seriesStyle(index),
    plotted: curve.points
      .map((point, step) => ({ ...point, size: growth.steps[step]?.size }))
      .filter(({ size }) => size != null),
  }));
  const frame = el("figure.chart.card");
  const draw = () => refill(frame, growthChart(growth, series, limit, frame.clientWidth));
  queueMicrotask(draw);
  new ResizeObserver(draw).observe(frame);
  const row = (one) => [
    el("span.items", swatchOf(one), nameOf(one.solution)),
    one.points.at(-1)?.failure ? toned("failed", one.conclusion) : one.conclusion,
  ];
  return section(
    "growth",
    "Growth",
    null,
    table(["solution", ""], series.map(row)),
    frame,
    el(
      "p.legend",
      "One random input of each size, whose output is not checked. ",
      "Hollow marks are failures, and dashed lines are guesses.",
    ),
  );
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
  const curve = ({ solution, plotted, crossing, shape, colour }) => {
    const passed = plotted.filter(({ failure }) => !failure);
    const mark = (point) =>
      svg(
        point.failure ? "path.hollow" : "path.marks",
        { d: `M${at(point).join(" ")}${shape(3.5)}` },
        svg("title", dotted(solution, `${measure} = ${point.size}`, point.failure ?? time(point.time_ms))),
      );
    const guess = crossing && limit && [passed.at(-1), { size: crossing, time_ms: limit }];
    return svg(
      "g.plotted",
      colour,
      svg("polyline.measured", { points: passed.map(at) }),
      guess?.[0] && svg("polyline.guessed", { points: guess.map(at) }),
      plotted.map(mark),
    );
  };
  const label = (size) =>
    svg("text", { x: x(size), y: PLOT.bottom + 19 }, size < 1e5 ? `${size}` : size.toExponential().replace("+", ""));
  const title = `${CLOCK_WORDS[clock]} by ${measure}`;
  const { grid, limitLine } = rules(scale, time, limit, width);
  return [
    el("figcaption", el("b", title)),
    svg(
      "svg",
      { width, height: PLOT.height, role: "img", "aria-label": title },
      grid,
      svg("g.cases", ticks.map(label)),
      limitLine,
      series.map(curve),
    ),
  ];
}
