// Names only ever enter the page as text nodes, properties or attributes, never as markup.
function filled(made, children) {
  for (const child of children.flat(Infinity)) if (child || child === 0) made.append(child);
  return made;
}

const element = (tag, properties, ...children) => filled(Object.assign(document.createElement(tag), properties), children);

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return filled(made, children);
}

const byId = (id) => document.getElementById(id);
const paragraph = (...children) => element("p", {}, children);
const faint = (...children) => element("span", { className: "faint" }, children);
const heading = (...children) => element("h2", { tabIndex: -1 }, children);
const subheading = (...children) => element("h3", {}, children);
const joined = (items, separator = ", ") => items.map((item, index) => [index ? separator : "", item]);
const firstFew = (items, most, show) => [joined(items.slice(0, most).map(show)), items.length > most && ` and ${items.length - most} more`];

const whole = (number) => number.toLocaleString("en");
const counted = (number, one, several = `${one}s`) => `${whole(number)} ${number === 1 ? one : several}`;
const decimals = (digits) => (number) => number?.toFixed(digits) ?? "";
const percent = (share) => (share === null ? "" : share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const wholePercent = (share) => `${Number((100 * share).toPrecision(3))}%`;

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index);
const distinct = (items) => [...new Set(items)];
const largest = (numbers, least = -Infinity) => numbers.reduce((most, number) => Math.max(most, number ?? least), least);
const smallest = (numbers, most = Infinity) => numbers.reduce((least, number) => Math.min(least, number ?? most), most);
