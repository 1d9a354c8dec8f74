const ROWS_AT_ONCE = 50;
const alphabet = new Intl.Collator("en", { numeric: true });

// A column has a `name` and a `value` to sort by. It may have a `show`, a `kind` of cell, and a `help`.
const numberColumn = (name, value, format = whole, help = "") => ({ name, value, help, kind: "number", show: (row) => format(value(row), row) });
const textColumn = (name, value, show = value, kind = "") => ({ name, value, show, kind });
const outOf = (total) => (count) => `${whole(count)} of ${whole(total)}`;

function sortedBy(rows, column, isRising) {
  const keyed = rows.map((row) => [column.value(row), row]);
  const order = (a, b) => (typeof a === "string" ? alphabet.compare(a, b) : a - b) * (isRising ? 1 : -1);
  return keyed.sort(([a], [b]) => (a === null) - (b === null) || (a === null ? 0 : order(a, b))).map(([, row]) => row);
}

// The buttons that lengthen a list. `draw` is given the number of rows to show.
function pager(name, total, atOnce, draw) {
  const shown = () => numberSetting(`${name}.rows`, atOnce);
  const buttons = element("div", { className: "controls" });
  const show = (count) => {
    if (count) remember({ [`${name}.rows`]: count });
    buttons.hidden = shown() >= total;
    buttons.lastChild.textContent = `${whole(Math.min(shown(), total))} of ${whole(total)} rows are shown`;
    draw(shown());
  };
  buttons.append(
    element("button", { onclick: () => show(shown() + atOnce) }, "Show more"),
    element("button", { onclick: () => show(total) }, "Show all"), faint());
  show();
  return { buttons, redraw: () => show() };
}

// A sortable table. The download has all its rows, also those beyond "Show more", in the order shown.
function table(name, given, offered, { count, record } = {}) {
  const [columns, rows, body] = [offered.filter(Boolean), [...given], element("tbody")];
  const headings = columns.map((column) => {
    const onclick = () => {
      const [first, second] = column.kind === "number" ? ["-", "+"] : ["+", "-"];
      remember({ [`${name}.sort`]: (setting(`${name}.sort`) === first + column.name ? second : first) + column.name });
      sort();
      pages.redraw();
    };
    return element("th", { className: column.kind, scope: "col" }, element("button", { onclick, title: column.help ?? "" }, column.name));
  });
  function sort() {
    const chosen = setting(`${name}.sort`);
    const [place, isRising] = [columns.findIndex((column) => column.name === chosen.slice(1)), chosen[0] === "+"];
    headings.forEach((each, index) => { each.ariaSort = index === place ? (isRising ? "ascending" : "descending") : null; });
    if (place >= 0) Object.assign(rows, sortedBy(given, columns[place], isRising));
  }
  const line = (row) => element("tr", {}, columns.map((column) => {
    const cell = element("td", { className: column.kind }, column.show(row));
    cell.dataset.label = column.name;
    return cell;
  }));
  sort();
  const pages = pager(name, rows.length, ROWS_AT_ONCE, (shown) => {
    body.replaceChildren();
    filled(body, rows.slice(0, shown).map(line));
  });
  const made = element("div", {},
    count && element("div", { className: "controls" },
      element("span", { className: "count faint", role: "status" }, count), record && tableDownload(name, rows, record)),
    rows.length > 0 && element("div", { className: "scroll" },
      element("table", { className: "list" }, element("thead", {}, element("tr", {}, headings)), body)),
    pages.buttons);
  made.dataset.table = name;
  return made;
}
