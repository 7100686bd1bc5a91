// `compare`: the smallest case on which solutions disagree.

function agreementView({ agreement, cases, path, opening }) {
  const smallest = agreement?.smallest;
  if (!smallest) return null;
  const target = cellPlace(path, opening?.[0], smallest.case);
  return section(
    "agreement",
    ["Smallest disagreement: ", placeLink(target, nameOf(smallest.case))],
    null,
    diffView(smallest.diff),
    el("div.streams", excerptBlock("Input", cases[indexOfName(cases, smallest.case)]?.input)),
  );
}
