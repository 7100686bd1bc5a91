// The reader's place, which is kept after the `#` of the address so that links and Back work.

/** Browsers refuse to change the address as often as a held key repeats. */
const ADDRESS_DELAY_MS = 150;

const placeInAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

let place = placeInAddress();
let pendingAddress = null;

function addressOf(target) {
  const pairs = Object.entries(target).filter(([, value]) => value != null && value !== false);
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
}

function writeAddress(how) {
  clearTimeout(pendingAddress);
  pendingAddress = null;
  history[how]("seen", "", addressOf(place));
}

/** Records a small move, such as by an arrow or a filter. Back passes over it. */
function noteMove(changes) {
  place = { ...place, ...changes };
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(writeAddress, ADDRESS_DELAY_MS, "replaceState");
}

/** Records a step that Back undoes. */
function noteStep(target) {
  if (pendingAddress) writeAddress("replaceState");
  const isNew = addressOf(target) !== addressOf(place);
  place = target;
  if (isNew) writeAddress("pushState");
}

/** A link to a place, which can also be copied or opened in another tab. */
function placeLink(target, ...content) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(target);
  };
  return el("a.link", { href: addressOf(target), onclick }, content);
}

function goTo(target) {
  noteStep(target);
  showPlace({ isSought: true });
}

/** A result. Without a case, it is the solution's first failure. */
const cellPlace = (path, solution, name) => ({ problem: path || null, solution, case: name });

addEventListener("popstate", ({ state }) => {
  clearTimeout(pendingAddress);
  pendingAddress = null;
  place = placeInAddress();
  // The browser itself scrolls back to a place that was seen before.
  showPlace({ isSought: !state });
});
