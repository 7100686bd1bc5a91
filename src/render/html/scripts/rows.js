// The body of a table of cases. Only rows near the view exist, which keeps thousands of them quick.

const ROW_HEIGHT = 25;
const SPARE_ROWS = 12;

function lazyRows(count, cellsOf) {
  const element = el("div.rows", { role: "rowgroup", "--row-height": `${ROW_HEIGHT}px` });
  const everyRow = Array.from({ length: count }, (_, row) => row);
  const made = [];
  /** For a row that stands for those after it too, how many they are. */
  let folded = new Map();
  const line = (row) =>
    (made[row] ??= el("div", { role: "row", "aria-rowindex": row + 2 }, cellsOf(row)));

  const rows = {
    element,
    /** The rows that the filter lets through. */
    shown: everyRow,
    cellAt: ({ row, column }) => (row < count ? line(row).children[column + 1] : null),
    positionOf(cell) {
      const row = made.indexOf(cell.parentNode);
      return { row, column: Math.max(0, [...made[row].children].indexOf(cell) - 1) };
    },

    /** Of neighbours that `folds` holds for, only the first is shown. Returns how many are kept. */
    filter(keep, folds) {
      const kept = everyRow.filter(keep);
      [rows.shown, folded] = [[], new Map()];
      for (const row of kept) {
        const above = rows.shown.at(-1);
        if (above != null && folds(above) && folds(row))
          folded.set(above, 1 + (folded.get(above) ?? 0));
        else rows.shown.push(row);
      }
      return kept.length;
    },

    /** The row `held` stays in place however far away it is, or it would lose the focus. */
    draw(scrollTop, held) {
      element.style.height = `${rows.shown.length * ROW_HEIGHT}px`;
      const first = scrollTop / ROW_HEIGHT - SPARE_ROWS;
      const last = (scrollTop + Math.max(screen.height, innerHeight)) / ROW_HEIGHT + SPARE_ROWS;
      const wanted = rows.shown.flatMap((row, index) => {
        if (row !== held && (index < first || index > last)) return [];
        line(row).style.top = `${index * ROW_HEIGHT}px`;
        const name = line(row).firstChild;
        name.querySelector(".more")?.remove();
        if (folded.has(row)) name.firstChild.append(el("span.more.muted", ` +${folded.get(row)}`));
        return line(row);
      });
      [...element.children].forEach((old) => wanted.includes(old) || old.remove());
      wanted.forEach(
        (one, at) => one.parentNode || element.insertBefore(one, element.children[at]),
      );
    },
  };
  return rows;
}
