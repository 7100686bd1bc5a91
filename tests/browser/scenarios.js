// One function for each test in main.rs. This file is inlined, so it must not spell a script tag.

function aClickOpensTheEvidence() {
  equal(text(".outcome"), "failed");
  equal(opened(), "crashes.py on n3");
  contains(panelBlock("Standard error"), "no threes");

  cell("squares.py", "n3").click();
  equal(opened(), "squares.py on n3");
  contains(text("#verdicts .verdict"), "WA", "wrong answer");
  contains(text("#verdicts .message"), "6", "9");
  equal(texts("#verdicts mark"), ["6", "9"]);
  equal(["Input", "Answer", "Output"].map(panelBlock), ["3\n", "twice 6\n", "twice 9\n"]);
  contains(panelBlock("Run it again"), "squares.py", " --case n3");

  cell("doubles.py", "n2").click();
  equal(panelBlock("Output"), "twice 4\n");
}

function filtersHideRows() {
  one("#verdicts [type=checkbox]").click();
  equal(caseNames("#verdicts"), ["n3"]);
  press("f");
  equal(caseNames("#verdicts"), ["n0", "n2", "n3"]);
  press("/");
  enter(document.activeElement, "N2");
  equal(caseNames("#verdicts"), ["n2"]);
  equal(opened(), null);
}

function theKeyboardWalksTheMatrix() {
  const isOn = (...place) => equal(document.activeElement === cell(...place), true);
  one("#verdicts .rows [tabindex='0']").focus();
  press("Escape", "Home", "ArrowUp", "ArrowRight", "ArrowDown");
  isOn("doubles.py", "n2");
  equal(opened(), null);
  press("Enter");
  equal(opened(), "doubles.py on n2");
  press("ArrowLeft", "ArrowLeft");
  equal(opened(), "crashes.py on n2");
  press("n", "n");
  equal(opened(), "squares.py on n3");
  press("f", "ArrowUp");
  isOn("squares.py", "n3");
  one("#verdicts .dismiss").focus();
  press("Escape");
  equal(opened(), null);
  isOn("squares.py", "n3");
  equal(all("#verdicts .rows [tabindex]").length, 1);
}

function anyTwoSolutionsGoSideBySide() {
  const [left, right] = all("#pair select");
  enter(left, "squares.py");
  enter(right, "doubles.py");
  equal(texts("#pair .rows > * > :last-child"), ["same", "same", "differs"]);
  equal(texts("#pair .diff th"), ["squares.py", "doubles.py"]);
  equal(texts("#pair mark"), ["9", "6"]);
  one("#pair .rows [role=gridcell]").click();
  equal([text("#pair h3"), texts("#pair mark")], ["n0", []]);
  one("#pair [type=checkbox]").click();
  equal(caseNames("#pair"), ["n3"]);
}

function chartsAreLogarithmicAndDrawTheLimit() {
  equal(texts(".limit text"), ["limit 5 s", "limit 256 MiB"]);
  const height = (line) => line.y1.baseVal.value;
  const tick = (label) =>
    height(all(".ticks text").find(({ textContent }) => textContent === label).previousSibling);
  const [timeLimit, memoryLimit] = all(".limit line").map(height);
  equal(memoryLimit, tick("256 MiB"));
  const [low, high] = all(".ticks line").map(height);
  const decadesAboveOneSecond = (tick("1 s") - timeLimit) / (low - high);
  equal((10 ** decadesAboveOneSecond).toFixed(2), "5.00");

  equal(all(".chart:first-child .plotted").length, 3);
  all(".series button")[2].click();
  equal(all(".chart:first-child .plotted").length, 1);
  const { x, y } = one(".hollow").getBoundingClientRect();
  one(".chart rect").dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y }));
  equal(opened(), "squares.py on n3");
}

function anExpectedFailureIsFineAndACompileErrorIsNot() {
  contains(text(".masthead"), "1 failed as expected, 1 failed");
  contains(text(".notes details[open]"), "broken.c", "compile error", "missing");
  const wrong = cell("wrong_answer/squares.py", "n3");
  wrong.click();
  contains(text("#verdicts .verdict"), "WA", "as expected");
  equal(wrong.matches(".failed"), false);
}

function markupStaysText() {
  const [tag, end] = ["\x3cscript>", "\x3c/script>"];
  equal(opened(), `${tag}.py on ${tag}it's\\x1B`);
  equal(panelBlock("Input"), "<img src=x>\n");
  equal(panelBlock("Output"), `${end}${tag}document.body.remove()${end}\x3c!--{script}\n`);
  contains(panelBlock("Run it again"), `--case '${tag}it'\\''s\\x1B'`);
  equal([all("body script").length, all("img").length], [2, 0]);
}

function compareGroupsSolutionsWithoutAnswers() {
  equal(text(".outcome"), "they disagree");
  contains(texts("#agreement .list tbody tr")[0], "copy.py", "doubles.py", "agree");
  contains(texts("#agreement .list tbody tr")[1], "squares.py", "1 of 3 cases");
  equal(texts("#agreement mark"), ["6", "9"]);
  equal(texts("#verdicts .failed"), []);
  equal(texts("#verdicts .rows .group"), ["A", "A", "B"]);
  press("f");
  equal(caseNames("#verdicts"), ["n3"]);
  one("#verdicts .dismiss").click();
  one("#agreement .link").click();
  equal(opened(), "squares.py on n3");
}

function benchRanksRightAnswers() {
  const ranked = () => texts("#ranking td:first-child").sort();
  equal(ranked(), ["copy.py", "doubles.py"]);
  contains(text("#ranking"), "fastest", "3 rounds", "Not ranked: squares.py (WA)");
  const total = text("#ranking tbody");
  enter(one("#ranking select"), "n2");
  equal([ranked(), text("#ranking tbody") === total], [["copy.py", "doubles.py"], false]);
  cell("doubles.py", "n2").click();
  equal(panelBlock("CPU time by round").split(", ").length, 3);
}

function growthIsPlottedWithItsFailure() {
  contains(text("#growth"), "takes at most", "gets RE at n = 5", "CPU time by n", "limit 2 s");
  equal([texts("#growth figure .marks").length, texts("#growth figure .hollow").length], [9, 1]);
  equal(texts("#growth .cases text"), ["1", "2", "3", "4", "5"]);
}

function theFailingTestIsShown() {
  equal(panelBlock("Test 2 of 3"), "4");
}

function aRegressionLinksToItsCase() {
  equal(text(".outcome"), "regressed");
  contains(text("#baseline tbody tr"), "newly failing", "mine.py", "n3 AC → WA");
  one("#verdicts .dismiss").click();
  one("#baseline .link").click();
  equal(opened(), "mine.py on n3");
}

function aGroupsScoreLeadsToItsFailure() {
  equal(texts("#scores td:first-child"), ["<b>few", "all", "score"]);
  contains(text("#scores"), "AC 30/30", "WA 0/70", "30/100");
  contains(text("#baseline"), "worse score", "100 → 30");
  all("#scores .link")[0].click();
  equal(opened(), "mine.py on n0");
  all("#scores .link")[1].click();
  equal(opened(), "mine.py on n3");
}

function heuristicsAreRankedByScore() {
  equal(text(".outcome"), "passed");
  const [first, second] = texts("#scores tbody tr");
  contains(first, "high.sh", "24", "100.00%");
  contains(second, "low.sh", "29.17%", "0-0-3");
  one("#scores .link").click();
  equal(opened(), "low.sh on n3");
  contains(text("#verdicts .usage"), "12.50%");
}

function aLargeMinimalReportWorks() {
  equal(opened(), "s19 on c999");
  const grid = one("#verdicts .grid");
  grid.scrollTop = grid.scrollHeight / 2;
  grid.dispatchEvent(new Event("scroll"));
  equal(caseNames("#verdicts").length < 200, true);
  cell("s7", "c500").click();
  contains(text("#verdicts .usage"), "501 ms");
  press("f");
  equal(caseNames("#verdicts"), ["c999"]);
  equal([all(".plotted").length, all(".limit").length], [40, 0]);
}
