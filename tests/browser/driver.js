// Acts as a user would. It is loaded first, so that it also sees errors of the page's own script.

const errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));

function play(scenario) {
  addEventListener("load", () => {
    try {
      scenario();
    } catch (error) {
      errors.push(error.stack);
    }
    const result = document.createElement("samp");
    result.textContent = errors.join("\n") || "passed";
    document.documentElement.replaceChildren(result);
  });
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
