// Puts the page together. Of several problems, one is drawn at a time.

const problemArea = el("div");
const problemLinks = new Map();
let current = null;

function showProblem(problem) {
  if (current?.problem === problem) return;
  const matrix = matrixView(problem);
  current = { problem, matrix };
  problemLinks.forEach((button, its) => button.setAttribute("aria-current", its === problem));
  refill(
    problemArea,
    problemLinks.size > 0 &&
      el("header.problem", el("h2", visible(problem.name)), el("p.muted", conditions(problem))),
    solutionNotes(problem),
    agreementView(problem, matrix.reveal),
    rankingView(problem),
    scoresView(problem, matrix.reveal),
    growthView(problem),
    matrix.element,
    chartsView(problem, matrix.reveal),
    pairView(problem),
  );
}

function revealIn(path, solutionName, caseName) {
  showProblem(report.problems.find((problem) => problem.path === path));
  current.matrix.reveal(solutionName, caseName);
}

function conditions({ solutions, cases, time_limit_ms: ms, memory_limit_kib: kib, judged_by }) {
  const counts = `${counted(solutions.length, "solution")} × ${counted(cases.length, "case")}`;
  return dotted(counts, ms && time(ms), kib && memory(kib), judged_by);
}

const isDisputed = ({ agreement }) => agreement?.groups.length > 1;

const hasFailure = (problem) =>
  isDisputed(problem) || problem.solutions.some(({ tone }) => tone === "failed");

function problemList() {
  const row = (problem) => {
    const button = link(() => showProblem(problem), nameOf(problem.path || problem.name));
    problemLinks.set(problem, button);
    const ran = problem.solutions.some(({ tone }) => tone !== "skipped");
    const tone = hasFailure(problem) ? "failed" : ran ? "passed" : "skipped";
    const words = isDisputed(problem) ? "they disagree" : tally(problem.solutions);
    return [button, toned(tone, words), el("span.muted", conditions(problem))];
  };
  const list = table(["problem", "solutions", ""], report.problems.map(row));
  return section("problems", "Problems", null, list);
}

function themeButton() {
  const root = document.documentElement;
  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const label = () => (dark ? "Light" : "Dark");
  const onclick = ({ target }) => {
    dark = !dark;
    root.style.colorScheme = dark ? "dark" : "light";
    target.textContent = label();
  };
  return el("button.theme", { onclick, title: "Change the theme" }, label());
}

function masthead() {
  const { problems, command, shard, baseline, elapsed_ms } = report;
  const only = problems.length === 1 && problems[0];
  const title = only ? visible(only.name) || "Report" : counted(problems.length, "problem");
  const words = { ...TONE_WORDS };
  if (isByAgreement) words.passed = "all agree";
  else if (baseline) [words.passed, words.failed] = ["no regressions", "regressed"];
  if (problems.some(isDisputed)) words.failed = "they disagree";
  document.title = dotted(title, words[rulings.outcome], `cpjudge ${command}`);
  const facts = dotted(
    only && conditions(only),
    shard ? `shard ${shard.index} of ${shard.count}` : report.partial && "some cases left out",
    elapsed_ms && `${command} took ${time(elapsed_ms)}`,
  );
  return el(
    "header.masthead",
    el("h1", title),
    el(`strong.outcome.tone.${rulings.outcome}`, words[rulings.outcome]),
    !isByAgreement && el("span", tally(report.solutions)),
    themeButton(),
    el("p.muted", facts),
  );
}

function notices() {
  const notice = (tone, word) => (text) => el("p.card", toned(tone, word), " ", text);
  const errors = report.errors.map(notice("failed", "error:"));
  const all = [...errors, ...report.warnings.map(notice("close", "warning:"))];
  return all.length > 0 && el("div.notes", all);
}

function footer() {
  const limit = size(rulings.excerpt_bytes);
  return el(
    "footer.muted",
    `Made by cpjudge. Inputs, answers and outputs are cut to their first ${limit}, `,
    `and standard error to its first and last ${limit}.`,
  );
}

document.onkeydown = (event) => {
  const typing = event.target.matches("select, [type=search]");
  const action = current?.matrix.shortcuts[event.key];
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

const several = report.problems.length > 1;
document.body.append(
  masthead(),
  el("main", notices(), baselineView(revealIn), several && problemList(), problemArea),
  footer(),
);
if (report.problems.length) showProblem(report.problems.find(hasFailure) ?? report.problems[0]);
