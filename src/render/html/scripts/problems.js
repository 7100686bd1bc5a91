// The list of a run's problems, failures first, and the lines that open each.

const titleOf = ({ path, name }) => (path && path !== "." ? path : name);

function conditions({ solutions, cases, time_limit_ms: ms, memory_limit_kib: kib, judged_by }) {
  const counts = `${counted(solutions.length, "solution")} × ${counted(cases.length, "case")}`;
  return dotted(counts, ms && time(ms), kib && memory(kib), judged_by);
}

function problemList() {
  const links = problems.map((one) => placeLink({ problem: one.path }, nameOf(titleOf(one))));
  const row = (problem, index) => [
    toned(problem.tone, problem.standing),
    links[index],
    problem.remark ? visible(problem.remark) : el("span.muted", conditions(problem)),
  ];
  const list = table(["", "problem", ""], problems.map(row));
  const rows = [...list.querySelectorAll("tbody tr")];
  const oninput = ({ target }) =>
    problems.forEach((problem, index) => {
      rows[index].hidden = !titleOf(problem).toLowerCase().includes(target.value.toLowerCase());
    });
  const words = "Find a problem";
  const search = el("input", { type: "search", placeholder: words, "aria-label": words, oninput });
  let marked = null;

  function mark(problem) {
    const index = problems.indexOf(problem);
    marked?.removeAttribute("aria-current");
    marked = links[index];
    marked.setAttribute("aria-current", true);
    const [box, frame] = [rows[index], list].map((part) => part.getBoundingClientRect());
    if (box.top < frame.top || box.bottom > frame.bottom)
      list.scrollTop += box.top - (frame.top + frame.bottom) / 2;
  }

  const keys = el("span.items.keys.muted", el("span", el("kbd", "["), el("kbd", "]"), "turn"));
  return { element: section("problems", "Problems", [keys, search], list), mark };
}

/** The answer in a few sentences: what a comparison found, or else the smallest failure. */
function lead({ conclusions, opening, solutions, cases, path, agreement }) {
  const piece = ([style, text]) => el(`span.${style}`, text);
  const sentences = conclusions.map((pieces) => el("p", pieces.map(piece)));
  if (opening && !agreement) {
    const [solution, name] = opening;
    const result = solutions[indexOfName(solutions, solution)].cases[indexOfName(cases, name)];
    const subject = placeLink(cellPlace(path, solution, name), nameOf(solution), " on ", nameOf(name));
    const why = result.message?.split("\n")[0];
    const verdict = toned("failed", rulings.meanings[result.verdict]);
    sentences.push(el("p", verdict, " · ", subject, why && el("span.muted", ` · ${why}`)));
  }
  return sentences.length > 0 && el("div.lead", sentences);
}
