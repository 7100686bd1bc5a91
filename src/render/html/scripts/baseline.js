// What changed against a saved run or another commit.

function baselineView(reveal) {
  if (!report.baseline) return null;
  const { label, changes, slowdowns, score_changes = [] } = report.baseline;
  const fullName = ({ problem, solution }) => (problem ? `${problem}/${solution}` : solution);
  const place = (change, remark) => {
    const name = change.case == null ? "as a whole" : nameOf(change.case);
    const open = () => reveal(change.problem, change.solution, change.case);
    const note = el("span.muted", ` ${remark}`);
    return el("span", { tabindex: -1 }, change.kind === "removed" ? name : link(open, name), note);
  };
  const verdicts = (change) =>
    place(change, `${change.before ?? "absent"} → ${change.after ?? "absent"}`);
  const times = (slower) => {
    const { before_ms, after_ms, ratio } = slower;
    const by = `${factor(ratio.estimate)}× (${interval(ratio)})`;
    return place(slower, `${time(before_ms)} → ${time(after_ms)}, ${by}`);
  };
  const scores = (change) => {
    const { before, after, group, duel } = change;
    const more = [group && `in ${visible(group)}`, duel && duelRecord(duel), duel && duelMargin(duel)];
    return place(change, dotted(`${points(before)} → ${points(after)}`, ...more));
  };
  const rows = (items, show) =>
    [...Map.groupBy(items, (item) => `${item.kind} ${fullName(item)}`).values()].map((group) => {
      const { kind, meaning = "slower", regression = true } = group[0];
      const tone = regression ? "failed" : ["fixed", "better"].includes(kind) ? "passed" : "skipped";
      return [toned(tone, meaning), nameOf(fullName(group[0])), abridged(group, show, 4)];
    });
  const regressions = changes.filter((change) => change.regression);
  const others = changes.filter((change) => !change.regression);
  const all = [
    ...rows(regressions, verdicts),
    ...rows(score_changes, scores),
    ...rows(slowdowns, times),
    ...rows(others, verdicts),
  ];
  const content = all.length ? table(["change", "solution", "cases"], all) : el("p", "None.");
  return section("baseline", ["Changes against ", nameOf(label)], null, content);
}
