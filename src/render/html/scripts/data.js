// The embedded report, joined with the model's rulings on it.

const [report, rulings] = JSON.parse(document.getElementById("data").textContent);

const figures = (results, key) => results.flatMap((result) => result[key] ?? []);

const largest = (values) => (values.length ? values.reduce((a, b) => Math.max(a, b)) : null);

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Leaves in a result only the figures that may be compared with others: those that this run
 * measured and, in a benchmark, those of its rounds. The rest are `aside`, with their source.
 */
function settleFigures(result, isRanked) {
  const { cpu_ms, wall_ms, memory_kib, samples, reused } = result;
  if (samples) {
    result.cpu_ms = median(figures(samples, "cpu_ms"));
    result.wall_ms = median(figures(samples, "wall_ms"));
    result.memory_kib = largest(figures(samples, "memory_kib"));
  } else if (cpu_ms != null && (reused || isRanked)) {
    result.aside = { source: reused ? "reused" : "warm-up", cpu_ms, wall_ms, memory_kib };
    result.cpu_ms = result.wall_ms = result.memory_kib = null;
  }
}

/** Failures first. */
const problems = (() => {
  const byPath = new Map(report.problems.map((problem) => [problem.path, problem]));
  const solutionsByPath = Map.groupBy(report.solutions, (solution) => solution.problem);
  return rulings.problems.map((ruling) => {
    const problem = byPath.get(ruling.path);
    const solutions = solutionsByPath.get(ruling.path) ?? [];
    const isRanked = problem.ranking?.total.length > 0;
    solutions.forEach((solution, column) => {
      Object.assign(solution, ruling.solutions[column]);
      solution.cases.forEach((result, row) => {
        result.tone = solution.case_tones[row];
        if (solution.verdict === "CE") result.verdict = "CE";
        result.telling_score = solution.case_scores?.[row];
        settleFigures(result, isRanked);
      });
    });
    return Object.assign(problem, ruling, { solutions, isRanked });
  });
})();

report.baseline?.changes.forEach((change, index) => Object.assign(change, rulings.changes[index]));
report.baseline?.score_changes?.forEach((change, index) =>
  Object.assign(change, rulings.score_changes[index]),
);

const outputOf = (result, info) => (result.output_as_answer ? info.answer : result.output);

const resultsOn = (problem, row) => problem.solutions.map((solution) => solution.cases[row]);

const indexOfName = (items, wanted) => items.findIndex(({ name }) => name === wanted);

/** `compare` found more than one group among these results. */
const disagree = (results) => new Set(figures(results, "group")).size > 1;

/** Whether it was expected or not. */
const isFailure = ({ tone }) => tone === "failed" || tone === "expected";
