// What is wrong with a solution as a whole, and what its compiler said.

/** Those that count against the run, or else the others. */
function solutionNotes({ solutions }, areUrgent) {
  const note = (solution, tone, words, ...content) =>
    el(
      "details.card",
      { open: areUrgent },
      el("summary", nameOf(solution.name), " ", toned(tone, words)),
      content,
    );
  const notes = solutions.flatMap((solution) => {
    const { verdict, tone, message, compiler_warnings: warnings } = solution;
    const own =
      verdict === "CE"
        ? note(solution, tone, rulings.meanings.CE, buildNotes(solution))
        : message &&
          el("p.card", nameOf(solution.name), " ", toned(tone, `${TONE_WORDS[tone]}: `), message);
    return [
      solution.is_at_fault === areUrgent && own,
      warnings && !areUrgent && note(solution, "close", "compiler warnings", el("pre", warnings)),
    ];
  });
  return notes.some(Boolean) && el("div.notes", notes);
}
