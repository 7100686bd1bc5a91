// The cells of a table of cases.

const gridCell = (classes, ...content) => el(`div${classes}`, { role: "gridcell" }, content);

const columnHeader = (...content) => el("div", { role: "columnheader" }, content);

/** A long name loses its start, since names differ at the end. The panel has it whole. */
const rowHeader = (name) =>
  el("div", { role: "rowheader", title: visible(name) }, el("bdi", visible(name)));

function caseColumnWidth(problem) {
  return Math.min(40, largest([11, ...problem.cases.map(({ name }) => visible(name).length)]));
}

function figureOf(problem, result) {
  if (result.telling_score != null)
    return dotted(points(result.telling_score), result.reused && "reused");
  if (result.reused) return "reused";
  if (result.verdict === "MLE") return memory((result.aside ?? result).memory_kib);
  if (result.verdict === "TLE" && problem.time_limit_ms) return `>${time(problem.time_limit_ms)}`;
  return result.cpu_ms != null && time(result.cpu_ms);
}

function resultCell(problem, result, lettered) {
  const figure = figureOf(problem, result);
  const letter = lettered && result.group != null && el("i.group", groupLetter(result.group));
  return gridCell(`.tone.${result.tone}`, result.verdict, letter, figure && el("span", figure));
}

/** Its folder above its file's name, and its standing below. */
function solutionTitle({ name, tone, verdict }) {
  const [, folder, file] = visible(name).match(/^(.*\/)?(.*)$/);
  const standing = { expected: `${verdict} as expected`, failed: `failed: ${verdict}` }[tone];
  return [folder && el("small", folder), el("b", file), toned(tone, standing ?? TONE_WORDS[tone])];
}

const solutionHeader = (solution) =>
  columnHeader({ title: visible(solution.name) }, solutionTitle(solution));

function solutionColumnWidth({ name, score, cases, tone }) {
  const content = report.command === "compare" || tone === "expected" ? 17 : 14;
  const usual = Math.min(22, largest([content, ...name.split("/").map((part) => part.length + 1)]));
  const caseScore = largest(cases.map((result) => result.telling_score ?? 0));
  const mark = caseScore && cases.some(({ reused }) => reused) ? 9 : 0;
  return Math.max(usual, points(score).length + 3, points(caseScore).length + 8 + mark);
}
