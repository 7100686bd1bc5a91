// Acts as a user would. It is loaded first, so that it also sees errors of the page's own script.

const errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));

function play(scenario) {
  addEventListener("load", async () => {
    try {
      await scenario();
    } catch (error) {
      errors.push(`${error.message} ${error.stack.match(/\w+(?=@| \()/g)}`);
    }
    parent.postMessage(errors.join("\n") || "passed", "*");
  });
}

/** The host gives up on a scenario that waits for ever. */
async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}

/** Back for -1, and Forward for 1. */
function travel(steps) {
  history.go(steps);
  return new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
}

const chartsDrawn = () => until(() => all(".chart").every((chart) => chart.firstChild));

function isInView(element) {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
}

const all = (selector) => [...document.querySelectorAll(selector)];

const shown = (selector) => all(selector).filter((element) => element.checkVisibility());

const texts = (selector) => shown(selector).map((element) => element.textContent);

function one(selector) {
  const [element] = shown(selector);
  if (!element) throw new Error(`nothing is shown for ${selector}`);
  return element;
}

const text = (selector) => one(selector).textContent;

function equal(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`expected ${wanted}, got ${got}`);
}

function contains(actual, ...parts) {
  const missing = parts.find((part) => !actual.includes(part));
  if (missing) throw new Error(`expected "${missing}" in "${actual}"`);
}

function press(...keys) {
  for (const key of keys) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
}

function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input"));
  control.dispatchEvent(new Event("change"));
}

function cell(solution, caseName) {
  const column = all("#verdicts .head [title]").findIndex(({ title }) => title === solution);
  const header = all("#verdicts .rows [title]").find(({ title }) => title === caseName);
  return header.parentNode.children[column + 1];
}

const caseNames = (section) => texts(`${section} .rows [role=rowheader]`);

/** The title of the matrix's panel, if it is open. */
const opened = () => texts("#verdicts .panel h3")[0] ?? null;

function panelBlock(title) {
  const block = shown("#verdicts .block").find(({ textContent }) => textContent.startsWith(title));
  return block.querySelector("pre").textContent;
}
