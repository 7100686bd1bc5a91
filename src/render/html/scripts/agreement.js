// `compare`: which solutions agree, and the smallest case on which they do not.

function agreementView({ agreement, cases }, reveal) {
  if (!agreement) return null;
  const { groups, smallest } = agreement;
  const ofCases = (count) => `${count} of ${counted(cases.length, "case")}`;
  const groupRow = ({ solutions, differs_on, right_on, wrong_on }, index) => [
    el("span.items", solutions.map(nameOf)),
    index > 0
      ? `differs from the first group on ${ofCases(differs_on)}`
      : solutions.length > 1 && "agree on every case",
    el(
      "span.items",
      right_on > 0 && toned("passed", `right on ${right_on}`),
      wrong_on > 0 && toned("failed", `wrong on ${wrong_on}`),
      right_on + wrong_on === 0 && el("span.muted", "no answers"),
    ),
  ];
  const caseLink = (name) => link(() => reveal(groups.at(-1)?.solutions[0], name), nameOf(name));
  const caseList = (words, names) =>
    names.length > 0 && el("p.remark", `${words}: `, abridged(names, caseLink));
  return section(
    "agreement",
    "Agreement",
    null,
    table(["group", "outputs", "against the answers"], groups.map(groupRow)),
    caseList("Outputs differ, yet all are accepted", agreement.differ_yet_accepted),
    caseList("No solution ran to its end, so nothing was compared", agreement.all_failed),
    smallest && [
      el("p.remark", "Smallest case on which they disagree: ", caseLink(smallest.case)),
      diffView(smallest.diff),
    ],
  );
}
