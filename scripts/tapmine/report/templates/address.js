// The address is the page's only state: #view?name=value. So reload, Back and links all agree.
const views = new Map();

function address() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { view: view || "overview", values: new URLSearchParams(query) };
}

function addressOf(view, values = {}) {
  const query = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value !== "")));
  return `#${view}${query && "?"}${query}`;
}

const setting = (name, fallback = "") => address().values.get(name) ?? fallback;
const numberSetting = (name, fallback) => (Number(setting(name)) > 0 ? Number(setting(name)) : fallback);

// Back undoes a step, but not each letter that was typed.
function remember(changes, isStep = false) {
  const { view, values } = address();
  history[isStep ? "pushState" : "replaceState"]("seen", "", addressOf(view, { ...Object.fromEntries(values), ...changes }));
}

const link = (view, values, ...children) => element("a", { href: addressOf(view, values) }, children);
const proteinLink = (protein) => link("protein", { name: data.names[protein] }, label(protein));
const baitLink = (protein) => link("bait", { name: data.names[protein] }, label(protein));
const groupLink = (group) => link("bait", { name: data.names[group.bait], condition: group.condition }, groupLabel(group));
const complexLink = (complex) => link("complex", { rank: complex.rank }, `Complex ${complex.rank}`);
const notFound = (what) => [heading("Not in this report"), paragraph(`There is no such ${what}. `, link("overview", {}, "Go to the overview"), ".")];

// A value that the menu does not offer is added, so that the menu shows what is applied.
function menu(name, text, options, fallback = "") {
  const value = setting(name, String(fallback));
  const offered = options.some(([each]) => String(each) === value) ? options : [...options, [value, value]];
  const select = element("select", { name }, offered.map(([each, shown]) => element("option", { value: each }, shown)));
  select.value = value;
  return element("label", {}, `${text} `, select);
}

const field = (name, text, properties) => element("label", {}, `${text} `, element("input", { name, value: setting(name), ...properties }));
const fdrOptions = (limits) => limits.map((limit) => [limit, wholePercent(limit)]);
const hitMenu = () => menu("fdr", "Hits have an FDR up to", fdrOptions([0.01, 0.05, 0.1, 0.2]), data.hitFdr);
const hitLimit = () => numberSetting("fdr", data.hitFdr);

// Controls above what they govern. Only that is drawn again, so they keep the focus.
function filtered(inputs, draw) {
  const body = element("div", {}, draw());
  const oninput = ({ target }) => {
    remember({ [target.name]: target.value }, target.tagName === "SELECT");
    body.replaceChildren();
    filled(body, [draw()]);
  };
  return [element("div", { className: "controls", oninput }, inputs), body];
}
