// One function for each plan in main.rs. This file is inlined, so it must not spell a script tag.

function aClickOpensTheEvidence() {
  equal(text(".outcome"), "failed");
  equal(opened(), "crashes.sh on n3");
  contains(panelBlock("Standard error"), "no threes");

  cell("squares.sh", "n3").click();
  equal(opened(), "squares.sh on n3");
  contains(text("#verdicts .verdict"), "WA", "wrong answer");
  contains(text("#verdicts .message"), "6", "9");
  equal(texts("#verdicts mark"), ["6", "9"]);
  equal(["Input", "Answer", "Output"].map(panelBlock), ["3\n", "twice 6\n", "twice 9\n"]);
  contains(panelBlock("Run it again"), "squares.sh", " --case n3");

  cell("doubles.sh", "n2").click();
  equal(panelBlock("Output"), "twice 4\n");
}

async function filtersHideRows() {
  one("#verdicts [type=checkbox]").click();
  equal(caseNames("#verdicts"), ["n3"]);
  press("f");
  equal(caseNames("#verdicts"), ["n0", "n2", "n3"]);
  press("/");
  enter(document.activeElement, "N2");
  equal(caseNames("#verdicts"), ["n2"]);
  equal(opened(), null);
  await until(() => location.hash.includes("find=N2"));
}

async function backUndoesSteps() {
  cell("squares.sh", "n3").click();
  equal(location.hash, "#solution=squares.sh&case=n3");
  cell("doubles.sh", "n0").click();
  press("ArrowDown");
  await until(() => location.hash === "#solution=doubles.sh&case=n2");
  await travel(-1);
  equal(opened(), "squares.sh on n3");
  equal(document.activeElement === cell("squares.sh", "n3"), true);
  await travel(-1);
  equal([opened(), location.hash], ["crashes.sh on n3", ""]);
  await travel(2);
  equal(opened(), "doubles.sh on n2");
  press("Escape", "f");
  one(".lead a").click();
  equal([opened(), caseNames("#verdicts").length], ["crashes.sh on n3", 3]);
  await travel(-1);
  equal([opened(), caseNames("#verdicts")], [null, ["n3"]]);
}

async function aLinkOpensItsCell() {
  equal([opened(), caseNames("#verdicts")], ["doubles.sh on n2", ["n2"]]);
  equal(document.activeElement === cell("doubles.sh", "n2"), true);
  location.hash = "#view=pair&left=squares.sh&right=crashes.sh&pair=n0";
  await until(() => text("#pair h3") === "n0");
  equal(texts("#pair .head b"), ["squares.sh", "crashes.sh"]);
  equal(isInView(one("#pair h3")), true);
}

function aStaleLinkOpensNothing() {
  equal([opened(), caseNames("#verdicts")], [null, ["n0", "n2", "n3"]]);
  contains(text("#missing"), "the problem x, which is not in this report");
}

async function aLinkToAMissingProblemOpensNoOther() {
  equal([opened(), isInView(one("#missing"))], [null, true]);
  location.hash = "#problem=p07&case=gone";
  await until(() => texts("#missing").join().includes("the case gone"));
  location.hash = "#problem=p07&case=small";
  await until(() => texts("#missing").length === 0);
}

function whatGotWorseIsNotHeadedPassed() {
  equal(texts("#verdicts .head .tone"), ["slower", "not as expected"]);
  equal(all("#verdicts .head .failed").length, 2);
  contains(text("#baseline"), "no longer caught", "WA → AC");
  contains(text(".masthead"), "0 solutions passed, 1 failed, 1 got worse");
}

function aToleratedDifferenceIsNotTheOneShown() {
  equal([texts("#pair .head b"), texts("#pair mark")], [["a.sh", "wrong.sh"], ["7", "8"]]);
  enter(all("#pair select")[1], "near.sh");
  equal(text("#pair .rows > * > :last-child"), "tolerated");
  contains(text("#pair .remark"), "differs on 0 of 1 case");
}

function anIdleRunShowsNoTime() {
  contains(["TLEidle", "TLEwaited"].join(), cell("a.sh", "n0").textContent);
}

function wallTimesAreNamed() {
  contains(text("#verdicts .legend"), "Wall time");
  const [, figure, unit] = cell("naps.sh", "n2").textContent.match(/([\d.]+) (m?s)/);
  equal(figure * (unit === "s" ? 1000 : 1) >= 200, true);
}

function aDifferenceInLongLinesIsInView() {
  for (const diff of [one("#agreement .diff"), one("#pair .diff")]) {
    const [mark, frame] = [diff.querySelector("mark"), diff].map((it) => it.getBoundingClientRect());
    equal([mark.top >= frame.top, mark.bottom <= frame.bottom], [true, true]);
  }
  equal(one("#pair .diff").scrollTop > 0, true);
}

function aBlockedGroupLeadsToWhatBlocksIt() {
  equal(texts("#scores .lost.cell"), ["WA 0/30", "needs odd 0/70"]);
  all("#scores a")[1].click();
  equal(opened(), "squares.sh on n3");
}

function theKeyboardWalksTheMatrix() {
  const isOn = (...place) => equal(document.activeElement === cell(...place), true);
  one("#verdicts .rows [tabindex='0']").focus();
  press("Escape", "Home", "ArrowUp", "ArrowRight", "ArrowDown");
  isOn("doubles.sh", "n2");
  equal(opened(), null);
  press("Enter");
  equal(opened(), "doubles.sh on n2");
  press("ArrowLeft", "ArrowLeft");
  equal(opened(), "crashes.sh on n2");
  press("n", "n");
  equal(opened(), "squares.sh on n3");
  press("p");
  equal(opened(), "crashes.sh on n3");
  press("p", "f", "ArrowUp");
  isOn("squares.sh", "n3");
  one("#verdicts .dismiss").focus();
  press("Escape");
  equal(opened(), null);
  isOn("squares.sh", "n3");
  equal(all("#verdicts .rows [tabindex]").length, 1);
}

function anyTwoSolutionsGoSideBySide() {
  const [left, right] = all("#pair select");
  enter(left, "squares.sh");
  enter(right, "doubles.sh");
  equal(texts("#pair .rows > * > :last-child"), ["same", "same", "differs"]);
  equal(texts("#pair .diff th"), ["squares.sh", "doubles.sh"]);
  equal(texts("#pair mark"), ["9", "6"]);
  one("#pair .rows [role=gridcell]").click();
  equal([text("#pair h3"), texts("#pair mark")], ["n0", []]);
  enter(right, "crashes.sh");
  equal([text("#pair h3"), texts("#pair .head b")], ["n0", ["squares.sh", "crashes.sh"]]);
  one("#pair [type=checkbox]").click();
  equal(caseNames("#pair"), ["n3"]);
}

function theJudgeSaysWhereOutputsDiffer() {
  const [left, right] = all("#pair select");
  const against = (name) => {
    enter(right, name);
    return text("#pair .rows > * > :last-child");
  };
  equal(against("copy.sh"), "same");
  equal(against("spaced.sh"), "spacing");
  contains(text("#pair .diff"), "1900");
  equal(against("late.sh"), "differs");
  equal(texts("#pair mark"), ["1500", "7777"]);
  enter(left, "late.sh");
  equal(against("spaced.sh"), "differs");
  equal(texts("#pair mark"), ["7777", "1500"]);
}

function expectedFailuresAreFound() {
  equal([text(".outcome"), opened()], ["passed", null]);
  press("n");
  equal(opened(), "time_limit_exceeded/slow.sh on n0");
  press("n", "f");
  equal([opened(), caseNames("#verdicts")], ["wrong_answer/squares.sh on n3", ["n0", "n3"]]);
  enter(all("#pair select")[1], "time_limit_exceeded/slow.sh");
  contains(text("#pair .remark"), "differs on 1 of 1 case that both ran");
  one("#pair [type=checkbox]").click();
  equal(caseNames("#pair"), ["n0"]);
}

async function skippedCasesShareARow() {
  equal(caseNames("#verdicts"), ["n0", "n2 +1"]);
  all("#verdicts [type=checkbox]")[1].click();
  equal(caseNames("#verdicts"), ["n0", "n2", "n3"]);
  await until(() => location.hash.includes("skipped=all"));
  all("#verdicts [type=checkbox]")[1].click();
  enter(one("#verdicts [type=search]"), "n");
  equal(caseNames("#verdicts"), ["n0", "n2", "n3"]);
}

function aLinkUnfoldsItsCase() {
  equal([opened(), caseNames("#verdicts")], ["slow.sh on n3", ["n0", "n2", "n3"]]);
}

function theSmallestFailureOpensWhole() {
  equal(opened(), "a.sh on -neg");
  contains(text(".lead"), "wrong answer", "a.sh on -neg", "expected 1, got 0");
  const input = one("#verdicts .streams pre");
  equal([input.textContent.length, input.scrollHeight], [40, input.clientHeight]);
  contains(panelBlock("Run it again"), " --case=-neg");
}

async function chartsAreLogarithmicAndDrawTheLimit() {
  await chartsDrawn();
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
  equal(opened(), "squares.sh on n3");
}

function anExpectedFailureIsFineAndACompileErrorIsNot() {
  contains(text(".masthead"), "1 failed as expected, 1 failed");
  contains(text(".notes details[open]"), "broken.c", "compile error", "missing");
  const wrong = cell("wrong_answer/squares.sh", "n3");
  wrong.click();
  contains(text("#verdicts .verdict"), "WA", "as expected");
  equal(wrong.matches(".failed"), false);
}

function markupStaysText() {
  const [tag, end] = ["\x3cscript>", "\x3c/script>"];
  equal(opened(), `${tag}.sh on ${tag}it's\\x1B`);
  equal(panelBlock("Input"), "<img src=x>\n");
  equal(panelBlock("Output"), `${end}${tag}document.body.remove()${end}\x3c!--{script}\n`);
  contains(panelBlock("Run it again"), `--case "${tag}it's\\x1B"`);
  equal([all("body script").length, all("img").length], [2, 0]);
}

function compareGroupsSolutionsWithoutAnswers() {
  equal(text(".outcome"), "they disagree");
  equal(text(".lead p"), "copy.sh, doubles.sh agree; squares.sh differs on 1 of 3 cases");
  equal(texts("#agreement mark"), ["6", "9"]);
  equal(texts("#verdicts .failed"), []);
  equal(texts("#verdicts .rows .group"), ["A", "A", "B"]);
  press("f");
  equal(caseNames("#verdicts"), ["n3"]);
  one("#verdicts .dismiss").click();
  one("#agreement .link").click();
  equal(opened(), "squares.sh on n3");
}

function benchRanksRightAnswers() {
  const ranked = () => texts("#ranking td:first-child").sort();
  equal(ranked(), ["copy.sh", "doubles.sh"]);
  contains(text("#ranking"), "fastest", "3 rounds");
  contains(text(".lead"), "copy.sh", "doubles.sh", "not ranked: squares.sh (wrong answer)");
  const total = text("#ranking tbody");
  enter(one("#ranking select"), "n2");
  equal([ranked(), text("#ranking tbody") === total], [["copy.sh", "doubles.sh"], false]);
  cell("doubles.sh", "n2").click();
  equal(panelBlock("CPU time by round").split(", ").length, 3);
  contains(text("#verdicts .usage"), "over the timed rounds");
  equal(cell("squares.sh", "n2").textContent, "AC");
  cell("squares.sh", "n2").click();
  contains(text("#verdicts .usage"), "in the warm-up");
  equal(texts("#charts .series button"), ["copy.sh", "doubles.sh"]);
}

async function growthIsPlottedWithItsFailure() {
  await chartsDrawn();
  contains(text(".lead"), "takes at most", "gets RE at n = 5");
  contains(text("#growth"), "CPU time by n", "limit 2 s");
  contains(cell("doubles.sh", "size-5").textContent, "NA", "ms");
  one("#growth summary").click();
  contains(texts("#growth tbody tr").at(-1), "5", "MiB", "RE");
  equal([texts("#growth figure .marks").length, texts("#growth figure .hollow").length], [9, 1]);
  equal(texts("#growth .cases text"), ["1", "2", "3", "4", "5"]);
}

function theFailingTestIsShown() {
  equal(panelBlock("Test 2 of 3"), "4");
}

function aMissingConversationIsExplained() {
  contains(panelBlock("Conversation"), "← ping", "→ pang");
  cell("wrong.sh", "4").click();
  contains(text("#verdicts .panel"), "not recorded", "judge this case alone");
  cell("right.sh", "4").click();
  contains(text("#verdicts .panel"), "not recorded", "alone with -v");
}

async function aReusedResultIsNoTiming() {
  await chartsDrawn();
  contains(text(".masthead"), "1 of 4 results reused");
  equal(cell("kept", "old").textContent, "ACreused");
  equal(texts(".grid").join().includes("777"), false);
  equal(texts("#pair .rows > * > :nth-child(4)"), ["–", "2.00×"]);
  equal(one("#charts .plotted polyline").points.length, 1);
  cell("kept", "old").click();
  contains(text("#verdicts .usage"), "reused", "earlier run", "777 ms");
}

function aRegressionComesBeforeOldFailures() {
  equal([text(".outcome"), opened()], ["regressed", "mine.sh on n3"]);
  const [edits, ...changes] = texts("#baseline tbody tr");
  equal(changes.length, 1);
  contains(edits, "removed", "gone.sh");
  contains(changes[0], "newly failing", "mine.sh", "n3 AC → WA");
  one("#baseline summary").click();
  contains(text("#baseline"), "still failing");
  equal([cell("a_old.sh", "n3").matches(".old"), cell("mine.sh", "n3").matches(".failed")], [true, true]);
  equal(text("#baseline").includes("SKIP"), false);
  one("#verdicts .dismiss").click();
  one("#baseline .link").click();
  equal(opened(), "mine.sh on n3");
}

function aGroupsScoreLeadsToItsFailure() {
  equal(texts("#scores [scope=row]"), ["<b>few 2 cases", "all 3 cases", "score"]);
  contains(text("#scores"), "AC 30/30", "WA 0/70", "30/100");
  contains(text("#baseline"), "worse score", "100 → 30");
  all("#scores a")[0].click();
  equal([opened(), caseNames("#verdicts")], ["mine.sh on n0", ["n0", "n2"]]);
  all("#scores a")[1].click();
  equal(opened(), "mine.sh on n3");
}

function heuristicsAreRankedByScore() {
  equal(text(".outcome"), "passed");
  contains(text(".lead"), "high.sh");
  const [first, second] = texts("#scores tbody tr");
  contains(first, "high.sh", "24", "100.00%");
  contains(second, "low.sh", "29.17%", "0-0-3");
  one("#scores .link").click();
  equal(opened(), "low.sh on n3");
  contains(text("#verdicts .usage"), "12.50%");
  equal(texts("#verdicts .best"), Array(3).fill("8 · best"));
}

async function fiftyThousandCellsWork() {
  equal(opened(), "s19 on c2499");
  const grid = one("#verdicts .grid");
  grid.scrollTop = grid.scrollHeight / 2;
  grid.dispatchEvent(new Event("scroll"));
  equal(caseNames("#verdicts").length < 200, true);
  cell("s7", "c1250").click();
  contains(text("#verdicts .usage"), "1.25 s");
  press("f");
  equal(caseNames("#verdicts"), ["c2499"]);
  await chartsDrawn();
  equal(all("*").length < 5000, true);
  equal([all(".plotted").length, all(".limit").length], [40, 0]);
}

async function theFailingProblemComesFirst() {
  const problem = () => text(".problem h2");
  contains(text("#problems tbody tr"), "failed", "p37", "WA on a_very_long");
  equal([problem(), isInView(one("#verdicts .panel h3"))], ["p37", true]);
  press("]", "]");
  equal([problem(), location.hash], ["p02", "#problem=p02"]);
  equal(texts("#problems [tabindex='0']"), ["p02"]);
  one("#problems [tabindex='0']").focus();
  press("ArrowDown");
  equal(document.activeElement.textContent, "p03");
  one("#problems [type=search]").focus();
  enter(document.activeElement, "p40");
  press("Enter");
  equal(problem(), "p40");
  await travel(-3);
  equal(problem(), "p37");
  cell(all("#verdicts .head [title]")[0].title, "small").click();
  contains(location.hash, "problem=p37", "case=small");
}

function aScrollBarHidesNoColumn() {
  const grid = one("#verdicts .grid");
  equal([grid.scrollHeight > grid.clientHeight, grid.scrollWidth], [true, grid.clientWidth]);
}

function aLinkOpensItsProblem() {
  equal([text(".problem h2"), text("#problems [aria-current=true]")], ["p07", "p07"]);
  contains(opened(), " on small");
}

async function fitsTheWindow() {
  await chartsDrawn();
  const { scrollWidth, clientWidth } = document.documentElement;
  equal([innerWidth, scrollWidth], [360, clientWidth]);
}

async function aPhoneShowsLongNamesWhole() {
  await fitsTheWindow();
  one(".lead a").click();
  for (const name of [one("#verdicts .head b"), one("#verdicts .panel h3")]) {
    contains(name.textContent, "something_that_matters");
    equal(name.scrollWidth <= name.clientWidth, true);
  }
  equal(isInView(one("#verdicts .panel h3")), true);
}

const [scoresFitAPhone, aRankingFitsAPhone, growthFitsAPhone] = Array(3).fill(fitsTheWindow);
