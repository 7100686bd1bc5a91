// Scores: by group, or for a heuristic problem as a leaderboard.

const points = (score) =>
  score == null ? "–" : score.toLocaleString("en", { maximumFractionDigits: score < 1e4 ? 6 : 2 });

const outOf = (score, most) =>
  score == null || most == null ? points(score) : `${points(score)}/${points(most)}`;

const totalOf = ({ scoring }, { score }) =>
  outOf(score, scoring.objective === "max" ? scoring.total.best : null);

const finePercent = (share) => `${(share * 100).toFixed(2)}%`;

const gain = (ratio) => `${ratio < 1 ? "" : "+"}${finePercent(ratio - 1)}`;

const duelRecord = ({ wins, ties, losses }) => `${wins}-${ties}-${losses}`;

const duelMargin = ({ ratio }) =>
  ratio && `${gain(ratio.estimate)} (${gain(ratio.low)} to ${gain(ratio.high)})`;

function scoresView(problem, reveal) {
  if (problem.leaderboard) return leaderboardView(problem, reveal);
  if (!problem.scoring?.groups.length) return null;
  const { scoring, solutions } = problem;
  const groupRow = (group, index) => {
    const members = new Set(group.members.flatMap((member) => member.case ?? []));
    const cell = (solution) => {
      const result = solution.groups?.[index];
      if (!result) return "–";
      const cases = solution.cases.filter(({ name }) => members.has(name));
      const telling = cases.find(({ verdict }) => verdict !== "AC") ?? cases[0];
      const why = result.blocked_by ? `needs ${visible(result.blocked_by)}` : result.verdict;
      const figure = outOf(result.score, result.max_score);
      return [
        toned(solution.group_tones[index], why),
        " ",
        telling ? link(() => reveal(solution.name, telling.name), figure) : figure,
      ];
    };
    return members.size ? [[nameOf(group.name), ...solutions.map(cell)]] : [];
  };
  const total = [el("b", "score"), ...solutions.map((one) => el("b", totalOf(problem, one)))];
  const headings = ["group", ...solutions.map(({ name }) => `>${visible(name)}`)];
  const rows = [...scoring.groups.flatMap(groupRow), total];
  return section("scores", "Scores", null, table(headings, rows));
}

function leaderboardView(problem, reveal) {
  const { leaderboard, solutions, scoring } = problem;
  const named = (name) => solutions.find((solution) => solution.name === name);
  const standing = ({ solution, relative, duel }) => [
    nameOf(solution),
    el("b", points(named(solution)?.score)),
    finePercent(relative),
    duel && duelRecord(duel),
    duel ? rulings.differences[duel.difference] : el("b", "first"),
    duel && el("span.muted", duelMargin(duel)),
  ];
  const spread = ({ solution, quartiles, failed_cases, worst_cases }) => [
    nameOf(solution),
    ...(quartiles ?? Array(5).fill(null)).map(points),
    failed_cases ? toned("failed", `${failed_cases}`) : "0",
    el(
      "span.items",
      worst_cases.map((name) => link(() => reveal(solution, name), nameOf(name))),
    ),
  ];
  const figures = [">least", ">25%", ">median", ">75%", ">greatest", ">failed"];
  const against = [">won-tied-lost", "against the first", ">99% interval"];
  return section(
    "scores",
    "Scores",
    null,
    leaderboard.length > 1 &&
      table(["solution", ">total", ">relative", ...against], leaderboard.map(standing)),
    el(
      "p.remark",
      `${scoring.objective === "max" ? "Higher" : "Lower"} is better. `,
      leaderboard.length > 1 && "Relative is the mean of its scores against each case's best.",
    ),
    table(["by case", ...figures, "worst cases"], leaderboard.map(spread)),
  );
}
