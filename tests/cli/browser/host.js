// Loads each of `frames` in turn, and logs the result that its driver sends.

const SILENCE_MS = 60_000;

for (const attributes of frames) {
  const frame = Object.assign(document.createElement("iframe"), attributes);
  const result = await new Promise((resolve) => {
    onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, SILENCE_MS, "it never ended");
    document.body.replaceChildren(frame);
    frame.focus();
  });
  console.log(`result of ${attributes.src}: ${result.replaceAll("\n", " | ")}`);
}
console.log("all played");
