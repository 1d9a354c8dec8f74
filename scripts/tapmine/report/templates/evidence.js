// A complex's members in each run. Every cell holds text, so that it prints without colour too.
const RUNS_AT_ONCE = 100;

function evidenceCell(run, protein, shareOf) {
  const amount = amountIn(run, protein);
  const text = amount === null ? "" : shortAmount(amount);
  if (protein === baitOf(run)) return element("td", { className: "bait" }, `B ${text}`.trim());
  if (!holds(run, protein)) return element("td");
  const share = amount === null ? 0.6 : 0.1 + 0.8 * shareOf(amount);
  return element("td", { className: "prey", style: `background: ${shade(share)}; color: ${share > 0.5 ? "white" : "black"}` }, text || "●");
}

function evidence(complex, { supporting, other }) {
  const { members } = complex;
  const parts = [
    ["supporting", supporting, `${counted(supporting.length, "run supports", "runs support")} it`],
    ["other", other, `${counted(other.length, "other run")} of its baits`],
    ["control", controls, counted(controls.length, "control")],
  ];
  const lines = parts.flatMap(([kind, listed, title]) => listed.map((run, index) => ({ kind, run, title: !index && title })));
  const level = (amount) => (runs.areLogarithms ? amount : Math.log(amount));
  const levels = lines.flatMap(({ run }) => members.map((protein) => amountIn(run, protein))).filter((amount) => amount !== null).map(level);
  const [low, high] = [smallest(levels), largest(levels)];
  const shareOf = (amount) => (level(amount) - low) / (high - low || 1);

  const line = ({ kind, run, title }) => [
    title && element("tr", { className: "part" }, element("th", { colSpan: members.length + 1 }, element("span", {}, title))),
    Object.assign(
      gridRow([baitOf(run) >= 0 && [groupLink(groups[runs.groups[run]]), " "], runs.names[run] !== data.names[baitOf(run)] && faint(runs.names[run])], members.map((protein) => evidenceCell(run, protein, shareOf))),
      { className: kind, title: `${runs.names[run]}: ${counted(runs.sizes[run], "protein")}` }),
  ];
  const body = element("tbody");
  const pages = pager("evidence", lines.length, RUNS_AT_ONCE, (shown) => {
    body.replaceChildren();
    filled(body, lines.slice(0, shown).map(line));
  });
  const cells = lines.flatMap(({ kind, run }) => members.filter((protein) => holds(run, protein)).map((protein) => [kind, run, protein]));
  const record = ([kind, run, protein]) => ({
    run: runs.names[run], role: kind, bait: data.names[baitOf(run)], protein: data.names[protein], gene: label(protein),
    ...(runs.quantity && { [runs.quantity]: amountIn(run, protein) }),
  });
  return [
    element("div", { className: "controls" },
      faint(runs.quantity ? `${quantityName} as they were read; darker is more.` : "● marks a prey.", " B marks the bait."),
      tableDownload("evidence", cells, record)),
    grid("evidence", "Members in each run", members.map(proteinLink), body), pages.buttons,
  ];
}
