"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const ROWS_AT_ONCE = 50;
const MOST_RUNS = 80;
const byId = (id) => document.getElementById(id);
const label = (protein) => data.genes[protein] || data.names[protein];

// Names only ever enter the page as text nodes or as properties, never as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function memberList(complex) {
  return complex.order.flatMap((index, position) => {
    const protein = complex.members[index];
    const confidence = complex.confidence[index];
    const properties = { className: confidence < 0.5 ? "faint" : "", title: `${data.names[protein]}: confidence ${confidence}` };
    return [position ? ", " : "", element("span", properties, label(protein))];
  });
}

function matchText({ match, members }) {
  if (!match) return [];
  const shared = members.filter((protein) => match.members.includes(protein)).length;
  const name = match.name.length > 70 ? `${match.name.slice(0, 67)}…` : match.name;
  const detail = ` ${match.reference}, ${shared} of its ${match.members.length} in the screen`;
  return [element("span", { title: match.name }, name), element("span", { className: "faint" }, detail)];
}

const columns = [
  { name: "Rank", value: (c) => c.rank, rising: true },
  { name: "Members", value: (c) => label(c.members[c.order[0]]).toLowerCase(), show: memberList, rising: true, text: true },
  { name: "Size", value: (c) => c.members.length },
  { name: "Score", value: (c) => c.score, show: (c) => [c.score.toFixed(1)] },
  { name: "FDR", value: (c) => c.fdr, show: (c) => [`${(100 * c.fdr).toFixed(1)}%`], rising: true },
  { name: "Runs", value: (c) => c.support, title: "Purifications that support the complex" },
  { name: "Baits", value: (c) => c.baits, title: "Distinct baits among them" },
  { name: "Best known match", value: (c) => c.match?.overlap ?? 0, show: matchText, text: true },
].filter((column) => column.show !== matchText || data.complexes.some((complex) => complex.match));

// Purifications × members: the runs of the members' baits, then others that hold two members.
function evidence(complex) {
  const members = complex.order.map((index) => complex.members[index]);
  const held = new Map();
  for (const protein of members) {
    for (const run of data.runsOf[protein]) held.set(run, (held.get(run) ?? new Set()).add(protein));
  }
  const place = (run) => (members.indexOf(data.baits[run]) + 1 || members.length + 1);
  const runs = [...held.keys()].filter((run) => place(run) <= members.length || held.get(run).size > 1);
  runs.sort((a, b) => place(a) - place(b) || held.get(b).size - held.get(a).size);

  const line = (heading, cells) => element("tr", {}, element("th", {}, ...heading), ...cells);
  const rows = runs.slice(0, MOST_RUNS).map((run) => {
    const bait = data.baits[run];
    const cells = members.map((protein) => protein === bait
      ? element("td", { className: "bait" }, "B")
      : element("td", { className: held.get(run).has(protein) ? "prey" : "absent" }));
    const note = element("span", { className: "faint" }, `${data.runs[run]} (${data.depths[run]} proteins) `);
    return line([note, bait < 0 ? "" : label(bait)], cells);
  });
  const names = members.map((protein) => element("th", {}, element("span", {}, label(protein))));
  const confidences = complex.order.map((index) => element("td", {}, (100 * complex.confidence[index]).toFixed(0)));
  const grid = element("table", { className: "grid" },
    element("thead", {}, line([], names)), element("tbody", {}, line(["confidence, %"], confidences), ...rows));
  const missing = complex.match?.members.filter((protein) => !members.includes(protein)) ?? [];
  const key = element("p", {},
    element("span", { className: "key bait" }, "B"), " bait  ", element("span", { className: "key prey" }, "\u00a0"), " prey. ",
    `Shown: ${rows.length} of the ${runs.length} runs that have a member as bait, or hold two members. `,
    missing.length ? `The known complex also has ${missing.map(label).join(", ")}.` : "");
  return element("tr", { className: "evidence" },
    element("td", { colSpan: columns.length }, key, element("div", { className: "scroll" }, grid)));
}

function tableRow(complex) {
  const cells = columns.map(({ value, show, text }) =>
    element("td", { className: text ? "" : "number" }, ...(show ? show(complex) : [value(complex)])));
  const row = element("tr", { className: "complex", tabIndex: 0, ariaExpanded: "false" }, ...cells);
  row.onclick = () => {
    const opening = row.ariaExpanded === "false";
    if (opening) row.after(evidence(complex));
    else row.nextSibling.remove();
    row.ariaExpanded = String(opening);
  };
  row.onkeydown = (event) => event.key === "Enter" && row.click();
  return row;
}

let sorting = { column: columns[0], rising: true };
let found = [];

function showMore() {
  const shown = byId("table").querySelectorAll(".complex").length;
  byId("table").tBodies[0].append(...found.slice(shown, shown + ROWS_AT_ONCE).map(tableRow));
  byId("more").hidden = shown + ROWS_AT_ONCE >= found.length;
}

function update() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const { column, rising } = sorting;
  found = data.complexes.filter((c) => c.fdr <= Number(byId("fdr").value) && words.every((word) => c.text.includes(word)));
  found.sort((a, b) => ((column.value(a) > column.value(b)) - (column.value(a) < column.value(b))) * (rising ? 1 : -1));
  for (const each of columns) each.heading.ariaSort = each === column ? (rising ? "ascending" : "descending") : null;
  byId("count").textContent = `${found.length} of ${data.complexes.length} complexes`;
  byId("table").tBodies[0].replaceChildren();
  showMore();
}

data.complexes.forEach((complex, index) => {
  const { members, confidence, match } = complex;
  complex.rank = index + 1;
  complex.order = [...members.keys()].sort((a, b) => confidence[b] - confidence[a]);
  complex.text = [...members.flatMap((protein) => [data.names[protein], data.genes[protein]]), match?.name].join(" ").toLowerCase();
});
for (const column of columns) {
  const onclick = () => {
    sorting = { column, rising: sorting.column === column ? !sorting.rising : Boolean(column.rising) };
    update();
  };
  const button = element("button", { onclick, title: column.title ?? "" }, column.name);
  column.heading = element("th", { className: column.text ? "" : "number" }, button);
  byId("table").tHead.rows[0].append(column.heading);
}
byId("search").oninput = byId("fdr").onchange = update;
byId("more").onclick = showMore;
update();
