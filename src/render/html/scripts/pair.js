// Any two solutions side by side.

const CONTEXT_LINES = 3;

function pairView(problem) {
  const { cases, solutions } = problem;
  const ran = solutions.filter((solution) => !solution.not_built);
  if (ran.length < 2 || !cases.length) return null;
  const names = ran.map(({ name }) => name);
  const pickers = ["Left", "Right"].map((side) => picker(`${side} solution`, names, draw));
  const differencesOnly = el("input", { type: "checkbox", onchange: draw });
  const content = el("div");
  const unlikeFirst = (solution) =>
    solution.cases.some((result, row) => differ(ran[0].cases[row], result));
  pickers[1].selectedIndex = Math.max(1, ran.findIndex(unlikeFirst));

  function draw() {
    const pair = pickers.map(({ selectedIndex }) => ran[selectedIndex]);
    const results = cases.map((_, row) => pair.map((solution) => solution.cases[row]));
    const likeness = results.map((both, row) => textLikeness(both, cases[row]));
    const differing = results.map((both, row) => differ(...both) || likeness[row] === "differs");
    const grid = caseGrid({
      label: "Side by side",
      widths: [caseColumnWidth(problem), ...pair.map(solutionColumnWidth), 10, 10],
      head: [
        columnHeader("case"),
        pair.map(solutionHeader),
        columnHeader("CPU time,\nright÷left"),
        columnHeader("output\ntext"),
      ],
      count: cases.length,
      cellsOf: (row) => [
        rowHeader(cases[row].name),
        results[row].map((result) => resultCell(problem, result, disagree(results[row]))),
        gridCell(".muted", timeRatio(results[row])),
        gridCell(likeness[row] === "differs" ? ".differs" : ".muted", likeness[row]),
      ],
      describe: (row) => pairDetails(problem, row, pair),
    });
    const first = differing.indexOf(true);
    grid.preview({ row: Math.max(0, first), column: 0 });
    if (differencesOnly.checked) grid.filter((row) => differing[row]);
    const count = `${differing.filter(Boolean).length} of ${counted(cases.length, "case")}`;
    const summary = el("p.legend", `Verdict or output text differs on ${count}.`);
    refill(content, grid.element, summary);
  }

  draw();
  const controls = [el("label", differencesOnly, "Differences only"), pickers];
  return section("pair", "Side by side", controls, content);
}

const differ = (left, right) => left.verdict !== right.verdict || disagree([left, right]);

/** Only about the text that the report holds; whether outputs agree is the judge's to say. */
function textLikeness(results, info) {
  const [left, right] = results.map((result) => outputOf(result, info));
  if (!left || !right) return "–";
  if (left.text !== right.text || left.bytes !== right.bytes) return "differs";
  return left.cut ? "same start" : "same";
}

/** A run that was cut short has no time worth comparing. */
function timeRatio(results) {
  const finished = ({ verdict, cpu_ms }) => cpu_ms > 0 && ["AC", "WA", "NA"].includes(verdict);
  return results.every(finished) ? `${factor(results[1].cpu_ms / results[0].cpu_ms)}×` : "–";
}

function pairDetails(problem, row, pair) {
  const info = problem.cases[row];
  const outputs = pair.map((solution) => outputOf(solution.cases[row], info));
  const side = (solution) =>
    el(
      "div",
      el("h4", nameOf(solution.name)),
      resultSummary(problem, solution, solution.cases[row]),
      stderrBlock(solution.cases[row]),
    );
  return [
    el("h3", nameOf(info.name)),
    el("div.halves", pair.map(side)),
    outputs.every(Boolean)
      ? block(
          "Outputs",
          `left: ${extent(outputs[0])}; right: ${extent(outputs[1])}`,
          diffView(outputDiff(pair, outputs)),
        )
      : outputs.map((output, index) => excerptBlock(visible(pair[index].name), output)),
    el("div.streams", excerptBlock("Input", info.input), excerptBlock("Answer", info.answer)),
  ];
}

/** Marks the tokens that differ by position, from just above the first of them. */
function outputDiff(pair, outputs) {
  const split = (line) => line.match(/\s*\S+|\s+/g) ?? [];
  const texts = outputs.map(({ text }) => text.match(/.*\n|.+/g)?.map(split) ?? []);
  const isCutOff = (side, row, place) => {
    const lastRow = texts[side].length - 1;
    const beyond = row > lastRow || (row === lastRow && place >= texts[side][row].length - 1);
    return outputs[side].cut && beyond;
  };
  const spans = (side, row) =>
    texts[side][row].flatMap((piece, place) => {
      const [token, other] = [piece.trim(), texts[1 - side][row]?.[place]?.trim() ?? ""];
      const known = !isCutOff(0, row, place) && !isCutOff(1, row, place);
      return [
        [piece.match(/^[^\S\n]*/)[0], false],
        [token, known && token !== "" && token !== other],
      ];
    });
  const sides = texts.map((text, side) =>
    text.map((_, row) => ({ number: row + 1, spans: spans(side, row) })),
  );
  const marked = sides.flat().filter((line) => line.spans.some(([, differs]) => differs));
  const first = marked.length ? Math.min(...marked.map(({ number }) => number)) : 0;
  const pane = (lines, side) => ({
    title: pair[side].name,
    lines: lines.filter(({ number }) => number >= first - CONTEXT_LINES),
  });
  return { panes: sides.map(pane) };
}
