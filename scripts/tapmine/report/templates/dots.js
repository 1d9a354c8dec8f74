// Baits against their hits, with a bait's conditions side by side.
const DOT_GROUPS = 30;
const MOST_DOT_GROUPS = 200;
const PREYS_ACROSS = 44; // more than these become the rows

// All baits if they fit. Otherwise a few from each of the best complexes, then those with the most hits.
function leadingBaits(most) {
  const all = distinct(baitGroups.map((group) => group.bait));
  const hits = new Map(all.map((bait) => [bait, groupsOf[bait].flatMap((group) => hitsOf(group)).length]));
  const byHits = (a, b) => hits.get(b) - hits.get(a);
  const each = baitGroups.length > most ? 3 : Infinity;
  const inComplexes = complexes.flatMap(({ members }) => members.filter((protein) => hits.has(protein)).sort(byHits).slice(0, each));
  let width = 0;
  return distinct([...inComplexes, ...all.sort(byHits)]).filter((bait, index) => (width += groupsOf[bait].length) <= most || !index);
}

function dotPlot(baits, limit, mostPreys) {
  const shown = baits.flatMap((bait) => groupsOf[bait]).slice(0, MOST_DOT_GROUPS);
  const valueOf = (row) => (interactions.enrichment ?? interactions.probability)[row] ?? 0;
  // The baits take turns to add their strongest hits.
  const turns = shown.flatMap((group) => hitsOf(group, limit).sort((a, b) => valueOf(b) - valueOf(a)).map((row, turn) => [turn, interactions.preys[row]]));
  const candidates = distinct(turns.sort(([a], [b]) => a - b).map(([, prey]) => prey));
  if (!candidates.length) return { summary: `No interaction${shown.length ? " of these baits" : ""} passes an FDR of ${wholePercent(limit)}.`, rows: [] };
  const rowOf = new Map(shown.map((group) => [group, new Map(group.rows.map((row) => [interactions.preys[row], row]))]));
  const rowsOf = (prey) => shown.map((group) => rowOf.get(group).get(prey)).filter((row) => row !== undefined);
  const strongest = new Map(candidates.map((prey) => [prey, rowsOf(prey).reduce((a, b) => (valueOf(b) > valueOf(a) ? b : a))]));
  const place = (prey) => baits.indexOf(groupOfRow[strongest.get(prey)].bait);
  const preys = candidates.slice(0, mostPreys).sort((a, b) => place(a) - place(b) || valueOf(strongest.get(b)) - valueOf(strongest.get(a)));
  const rows = preys.flatMap(rowsOf);
  const top = Math.ceil(largest(rows.map(valueOf), 1));
  const measure = interactions.enrichment ? "Enrichment (log₂)" : "Probability";

  const dot = (isRinged, share, colour = "white") => element("span",
    { className: isRinged ? "dot hit" : "dot", style: `scale: ${Math.sqrt(share)}; background: ${colour}` });
  const self = () => element("span", { className: "self" });
  const cell = (group, prey) => {
    const row = rowOf.get(group).get(prey);
    if (row === undefined) return element("td", {}, prey === group.bait && self());
    const title = `${label(prey)} with ${groupLabel(group)}. ${measure} ${valueOf(row)}, FDR ${percent(interactions.fdr[row])}, `
      + `in ${runsSeen(row)} of ${counted(group.runs.length, "run")}`;
    return element("td", { title }, dot(isHit(row, limit), runsSeen(row) / group.runs.length, shade(valueOf(row) / top)));
  };
  const [headings, lines] = preys.length <= PREYS_ACROSS
    ? [preys.map(proteinLink), shown.map((group) => gridRow(groupLink(group), preys.map((prey) => cell(group, prey))))]
    : [shown.map(groupLink), preys.map((prey) => gridRow(proteinLink(prey), shown.map((group) => cell(group, prey))))];
  const entry = (...children) => element("span", {}, children);
  const key = element("p", { className: "key" },
    entry(`${measure} 0 `, element("span", { className: "scale", style: `background: linear-gradient(90deg, ${[0, 1 / 3, 2 / 3, 1].map(shade)})` }), ` ${top}`),
    entry(dot(true, 1), ` hit, FDR ≤ ${wholePercent(limit)}`), entry(dot(false, 1), " not a hit"),
    shown.some((group) => group.runs.length > 1) && entry(dot(true, 1 / 3), " in fewer of the runs"), entry(self(), " the bait"));
  const [baitsShown, allBaits] = [shown, baitGroups].map((each) => distinct(each.map((group) => group.bait)).length);
  const part = (count, total, noun) => `${count < total ? `${whole(count)} of ` : ""}the ${counted(total, noun)}`;
  return {
    rows, figure: [key, grid("dots", "Baits against preys", headings, element("tbody", {}, lines))],
    summary: `${preys.length <= PREYS_ACROSS ? "Rows" : "Columns"} are ${part(baitsShown, allBaits, "bait")}, `
      + `against ${part(preys.length, candidates.length, "prey")} that they hit.`,
  };
}

views.set("dots", () => [
  heading("Dot plot"),
  filtered([
    field("baits", "Baits", { type: "text", placeholder: "Names; by default, the leading ones", spellcheck: false }), hitMenu(),
    menu("preys", "Preys, at most", [[40, "40"], [100, "100"], [300, "300"], [1000, "1,000"]], 100),
  ], () => {
    const { words, proteins, unknown } = lookUp(setting("baits"));
    const [baits, others] = [true, false].map((isBait) => proteins.filter((protein) => groupsOf[protein].length > 0 === isBait));
    const { figure, summary, rows } = dotPlot(words.length ? baits : leadingBaits(DOT_GROUPS), hitLimit(), numberSetting("preys", 100));
    return [
      unknownNames(unknown), others.length > 0 && paragraph("Not used as a bait: ", firstFew(others, 12, proteinLink), "."),
      element("div", { className: "controls" }, element("span", { className: "count faint", role: "status" }, summary), tableDownload("dot_plot", rows, interactionRecord)),
      figure,
    ];
  }),
]);
