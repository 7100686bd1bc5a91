// The cells of a table of cases.

const gridCell = (classes, ...content) => el(`div${classes}`, { role: "gridcell" }, content);

const columnHeader = (...content) => el("div", { role: "columnheader" }, content);

const rowHeader = (name) => el("div", { role: "rowheader", title: visible(name) }, visible(name));

function caseColumnWidth(problem) {
  return Math.min(28, largest([11, ...problem.cases.map(({ name }) => visible(name).length)]));
}

function resultCell(problem, result, lettered) {
  let figure = result.cpu_ms != null && time(result.cpu_ms);
  if (result.verdict === "MLE") figure = memory(result.memory_kib);
  if (result.verdict === "TLE" && problem.time_limit_ms) figure = `>${time(problem.time_limit_ms)}`;
  if (result.telling_score != null) figure = points(result.telling_score);
  const letter = lettered && result.group != null && el("i.group", groupLetter(result.group));
  return gridCell(`.tone.${result.tone}`, result.verdict, letter, figure && el("span", figure));
}

function solutionHeader({ name, tone, verdict }) {
  const [, folder, file] = visible(name).match(/^(.*\/)?(.*)$/);
  const standing = { expected: `expected ${verdict}`, failed: `failed: ${verdict}` }[tone];
  return columnHeader(
    { title: visible(name) },
    folder && el("small", folder),
    el("b", file),
    toned(tone, standing ?? TONE_WORDS[tone]),
  );
}

function solutionColumnWidth({ name, score, cases }) {
  const content = report.command === "compare" ? 17 : 14;
  const usual = Math.min(22, largest([content, ...name.split("/").map((part) => part.length + 1)]));
  const caseScore = largest(cases.map((result) => result.telling_score ?? 0));
  return Math.max(usual, points(score).length + 3, points(caseScore).length + 8);
}
