// The frame of the evidence and of the dot plot.
const PRINTED_WIDTH = 680; // pixels
const SHADES = [[238, 244, 249], [86, 180, 233], [0, 114, 178], [6, 41, 74]];

function shade(share) {
  const place = Math.min(Math.max(share, 0), 0.9999) * (SHADES.length - 1);
  const [low, high] = SHADES.slice(Math.floor(place));
  return `rgb(${low.map((part, index) => Math.round(part + (high[index] - part) * (place % 1)))})`;
}

const gridHeading = (scope, content) => element("th", { scope }, element("span", {}, content));
const gridRow = (content, cells) => element("tr", {}, gridHeading("row", content), cells);

function grid(kind, description, headings, body) {
  const head = element("thead", {}, element("tr", {}, element("th"), headings.map((each) => gridHeading("col", each))));
  return element("div", { className: "frame", tabIndex: 0, role: "region", ariaLabel: description },
    element("table", { className: `grid ${kind}` }, head, body));
}

// Paper does not scroll, so a wide grid shrinks to fit it.
addEventListener("beforeprint", () => {
  for (const each of document.querySelectorAll(".grid")) {
    each.style.setProperty("--fit", 1);
    each.style.setProperty("--fit", Math.min(1, PRINTED_WIDTH / each.offsetWidth));
  }
});
