// Every solution on every case, with its filters.

function matrixView(problem) {
  const { cases, solutions } = problem;
  const results = cases.map((_, row) => resultsOn(problem, row));
  const disputed = results.map(disagree);
  const failures = results.flatMap((line, row) => {
    const columns = line.flatMap((result, column) => (result.tone === "failed" ? column : []));
    if (disputed[row] && !columns.length)
      columns.push(line.findLastIndex(({ group }) => group > 0));
    return columns.map((column) => ({ row, column }));
  });
  const failingRows = new Set(failures.map(({ row }) => row));

  const grid = caseGrid({
    label: "Verdicts",
    widths: [caseColumnWidth(problem), ...solutions.map(solutionColumnWidth)],
    head: [columnHeader("case"), solutions.map(solutionHeader)],
    count: cases.length,
    cellsOf: (row) => [
      rowHeader(cases[row].name),
      results[row].map((result) => resultCell(problem, result, disputed[row])),
    ],
    foot: cases.length ? totals(problem) : [],
    describe: (row, column) => caseDetails(problem, row, solutions[column]),
  });

  const failuresOnly = el("input", { type: "checkbox", onchange: applyFilters });
  const search = el("input", {
    type: "search",
    placeholder: "Find a case",
    "aria-label": "Find a case",
    oninput: applyFilters,
  });
  const count = el("output.muted");

  function applyFilters() {
    const wanted = search.value.toLowerCase();
    const shown = grid.filter(
      (row) =>
        (!failuresOnly.checked || failingRows.has(row)) &&
        visible(cases[row].name).toLowerCase().includes(wanted),
    );
    refill(count, shown < cases.length && `${shown} of ${counted(cases.length, "case")}`);
  }

  function nextFailure() {
    const from = grid.opened() ?? { row: -1 };
    const rows = grid.shownRows();
    const shown = failures.filter(({ row }) => rows.has(row));
    const later = ({ row, column }) => row > from.row || (row === from.row && column > from.column);
    if (shown.length) grid.visit(shown.find(later) ?? shown[0]);
  }

  /** Opens a result by name, or the solution's first failure if no case is named. */
  function reveal(solutionName, caseName) {
    const column = solutions.findIndex(({ name }) => name === solutionName);
    const named = cases.findIndex(({ name }) => name === caseName);
    const row = named >= 0 ? named : (failures.find((at) => at.column === column)?.row ?? 0);
    if (!cases.length || !solutions.length) return;
    if (!grid.shownRows().has(row)) {
      [failuresOnly.checked, search.value] = [false, ""];
      applyFilters();
    }
    grid.visit({ row, column: Math.max(0, column) });
  }

  if (failures.length) grid.preview(failures[0]);
  const filterName = problem.agreement ? "Failures and disagreements only" : "Failures only";
  const controls = [count, el("label", failuresOnly, filterName), search];
  return {
    element: section("verdicts", "Verdicts", controls, grid.element, legend(results.flat())),
    shortcuts: {
      f: () => failuresOnly.click(),
      n: nextFailure,
      "/": () => search.focus(),
      Escape: grid.close,
    },
    reveal,
  };
}

function totals(problem) {
  const { solutions, scoring } = problem;
  const passed = (results) => results.filter(({ verdict }) => verdict === "AC").length;
  return Object.entries({
    ...(scoring && { score: (_, solution) => totalOf(problem, solution) }),
    passed: (results) => `${passed(results)}/${results.length}`,
    slowest: (results) => time(largest(figures(results, "cpu_ms"))),
    "peak memory": (results) => memory(largest(figures(results, "memory_kib"))),
  }).map(([name, total]) => [
    rowHeader(name),
    solutions.map((solution) => gridCell("", total(solution.cases, solution))),
  ]);
}

function legend(results) {
  const tones = new Set(results.map(({ tone }) => tone));
  const key = (keys, action) => el("span", el("kbd", keys), action);
  return el(
    "div.legend",
    el(
      "p.items",
      Object.entries(TONE_WORDS).map(([tone, words]) => tones.has(tone) && toned(tone, words)),
      isByAgreement && el("span", el("i.group", "A"), " same letter, same result"),
    ),
    el(
      "p.items.keys",
      key("←↑↓→", "move"),
      key("Enter", "open"),
      key("n", "next failure"),
      key("f", "filter"),
      key("/", "find"),
    ),
  );
}

/** What is wrong with a solution as a whole, and what its compiler said. */
function solutionNotes({ solutions }) {
  const note = (solution, tone, words, ...content) =>
    el(
      "details.card",
      { open: tone === "failed" },
      el("summary", nameOf(solution.name), " ", toned(tone, words)),
      content,
    );
  const notes = solutions.flatMap((solution) => {
    const { verdict, tone, message, compiler_warnings: warnings } = solution;
    return [
      verdict === "CE"
        ? note(solution, tone, rulings.meanings.CE, buildNotes(solution))
        : message &&
          el("p.card", nameOf(solution.name), " ", toned(tone, `${TONE_WORDS[tone]}: `), message),
      warnings && note(solution, "close", "compiler warnings", el("pre", warnings)),
    ];
  });
  return notes.some(Boolean) && el("div.notes", notes);
}
