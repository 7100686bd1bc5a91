// The body of a table of cases. Only rows near the view exist, which keeps thousands of them quick.

const ROW_HEIGHT = 25;
const SPARE_ROWS = 12;

function lazyRows(count, cellsOf) {
  const element = el("div.rows", { role: "rowgroup", "--row-height": `${ROW_HEIGHT}px` });
  const everyRow = Array.from({ length: count }, (_, row) => row);
  const made = [];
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
    filter: (keep) => (rows.shown = everyRow.filter(keep)),

    /** The row `held` stays in place however far away it is, or it would lose the focus. */
    draw(scrollTop, held) {
      element.style.height = `${rows.shown.length * ROW_HEIGHT}px`;
      const first = scrollTop / ROW_HEIGHT - SPARE_ROWS;
      const last = (scrollTop + Math.max(screen.height, innerHeight)) / ROW_HEIGHT + SPARE_ROWS;
      const wanted = rows.shown.flatMap((row, index) => {
        if (row !== held && (index < first || index > last)) return [];
        line(row).style.top = `${index * ROW_HEIGHT}px`;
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
