// The embedded report, joined with the model's rulings on it.

const [report, rulings] = JSON.parse(document.getElementById("data").textContent);

report.solutions.forEach((solution, index) => {
  Object.assign(solution, rulings.solutions[index]);
  solution.cases.forEach((result, row) => {
    result.tone = solution.case_tones[row];
    result.telling_score = solution.case_scores?.[row];
  });
});

for (const problem of report.problems) {
  problem.solutions = report.solutions.filter((solution) => solution.problem === problem.path);
  for (const solution of problem.solutions) {
    // A report from another tool may list no cases for a solution that was not built.
    problem.cases.forEach(({ name }, row) => {
      solution.cases[row] ??= { name, verdict: "SKIP", tone: "skipped" };
    });
  }
}

report.baseline?.changes.forEach((change, index) => Object.assign(change, rulings.changes[index]));
report.baseline?.score_changes?.forEach((change, index) =>
  Object.assign(change, rulings.score_changes[index]),
);

const isByAgreement = report.command === "compare" && !rulings.compares_scores;

const outputOf = (result, info) => (result.output_as_answer ? info.answer : result.output);

const resultsOn = (problem, row) => problem.solutions.map((solution) => solution.cases[row]);

/** `compare` found more than one group among these results. */
const disagree = (results) => new Set(results.flatMap((result) => result.group ?? [])).size > 1;

const figures = (results, key) => results.flatMap((result) => result[key] ?? []);

const largest = (values) => (values.length ? values.reduce((a, b) => Math.max(a, b)) : null);
