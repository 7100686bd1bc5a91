// `bench`: who is fastest, on all cases together or on one.

const CLOCK_WORDS = { cpu: "CPU time", wall: "Wall time" };

function rankingView({ ranking, solutions }) {
  if (!ranking) return null;
  const choices = [{ case: "All cases together", timings: ranking.total }, ...ranking.cases];
  const content = el("div");
  const draw = () => refill(content, timingTable(choices[choice.selectedIndex].timings));
  const names = choices.map((row) => row.case);
  const choice = picker("Cases to rank on", names, draw);
  const ranked = new Set(ranking.total.map(({ solution }) => solution));
  const unranked = solutions.filter(({ name }) => !ranked.has(name));
  const withVerdict = ({ name, verdict }) => el("span", nameOf(name), ` (${verdict})`);
  const method = `${CLOCK_WORDS[ranking.clock]} over ${counted(ranking.rounds, "round")}.`;
  draw();
  return section(
    "ranking",
    "Ranking",
    choice,
    content,
    unranked.length > 0 &&
      el("p.remark", "Not ranked: ", el("span.items", unranked.map(withVerdict))),
    el(
      "p.legend",
      `${method} Spread is half the distance between the quartiles. `,
      "Margin is the share of the time limit that the slowest run leaves unused.",
    ),
  );
}

function timingTable(timings) {
  const slowest = largest(timings.map((timing) => timing.median_ms));
  const row = ({ solution, median_ms, spread_ms, ratio, ...timing }) => [
    nameOf(solution),
    el("b", fineTime(median_ms)),
    `± ${fineTime(spread_ms)}`,
    el("span.bar", { "--share": median_ms / slowest || 0 }),
    !ratio
      ? el("b", "fastest")
      : timing.clearly_slower
        ? `${factor(ratio.estimate)}× as long`
        : "no clear difference",
    ratio && el("span.muted", interval(ratio)),
    memory(timing.peak_memory_kib),
    percent(timing.margin),
  ];
  const headings = ["solution", ">median", ">spread", "", "against the fastest", ">99% interval"];
  return table([...headings, ">peak memory", ">margin"], timings.map(row));
}
