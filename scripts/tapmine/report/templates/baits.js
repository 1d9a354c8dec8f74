// The list of baits, and one bait with its preys.
const complexColumn = (proteinOf) => complexes.length > 0 && textColumn("Complexes",
  (row) => complexesOf[proteinOf(row)][0]?.rank ?? null, (row) => joined(complexesOf[proteinOf(row)].map(complexLink)));

function amountsText(row) {
  const prey = interactions.preys[row];
  const text = (run) => (amountIn(run, prey) === null ? (holds(run, prey) ? "●" : "0") : shortAmount(amountIn(run, prey)));
  return groupOfRow[row].runs.map(text).join(" | ");
}

const interactionColumns = () => [
  numberColumn("Score", (row) => interactions.score[row], decimals(1), "How far the prey stands out from its background"),
  numberColumn("Probability", (row) => interactions.probability[row], decimals(2), "That the prey belongs to the bait"),
  numberColumn("FDR", (row) => interactions.fdr[row], percent, "The expected share of false interactions down to this one"),
  interactions.enrichment && numberColumn("Enrichment", (row) => interactions.enrichment[row], decimals(1), "Over the background, as log₂"),
  runs.amounts
    ? textColumn(`${quantityName} by run`, (row) => -largest(groupOfRow[row].runs.map((run) => amountIn(run, interactions.preys[row])), 0), amountsText)
    : numberColumn("Bait's runs", runsSeen, (count, row) => outOf(groupOfRow[row].runs.length)(count)),
];

const byScore = (a, b) => (interactions.score[b] ?? -1) - (interactions.score[a] ?? -1);

function baitTable(limit) {
  const rows = baitGroups.map((group) => (
    { group, hits: hitsOf(group, limit).map((row) => interactions.preys[row]), problems: distinct(group.runs.flatMap(problemsOf)).join("; ") }));
  const record = ({ group, hits, problems }) => ({
    bait: data.names[group.bait], gene: label(group.bait), ...(hasConditions && { condition: group.condition }),
    runs: group.runs.length, preys: group.rows.length, hits: hits.length, hit_proteins: nameList(hits), problems,
  });
  return table("baits", rows.sort((a, b) => b.hits.length - a.hits.length), [
    textColumn("Bait", (row) => groupLabel(row.group), (row) => groupLink(row.group)),
    numberColumn("Runs", (row) => row.group.runs.length),
    numberColumn("Preys", (row) => row.group.rows.length),
    numberColumn("Hits", (row) => row.hits.length),
    textColumn("Best hits", (row) => (row.hits.length ? label(row.hits[0]) : null), (row) => firstFew(row.hits, 6, proteinLink), "wide"),
    complexColumn((row) => row.group.bait),
    rows.some((row) => row.problems) && problemColumn((row) => row.problems),
  ], { count: counted(distinct(baitGroups.map((group) => group.bait)).length, "bait"), record });
}

views.set("baits", () => [heading("Baits"), filtered([hitMenu()], () => baitTable(hitLimit()))]);

views.set("bait", () => {
  const bait = proteinNamed.get(setting("name"));
  if (!groupsOf[bait]?.length) return notFound("bait");
  const own = groupsOf[bait].flatMap((group) => group.runs);
  const draw = () => {
    const chosen = groupsOf[bait].filter((group) => !setting("condition") || group.condition === setting("condition"));
    const [all, limit, showsAll] = [chosen.flatMap((group) => group.rows), hitLimit(), setting("preys") === "all"];
    const hits = all.filter((row) => isHit(row, limit));
    const preyOf = (row) => interactions.preys[row];
    return [
      element("div", { className: "columns" }, chosen.map((group) => enrichmentPlot(group, limit))),
      table("preys", (showsAll || !hits.length ? all : hits).sort(byScore), [
        textColumn("Prey", (row) => label(preyOf(row)), (row) => proteinLink(preyOf(row))),
        chosen.length > 1 && textColumn("Condition", (row) => groupOfRow[row].condition),
        ...interactionColumns(), ...sightingColumns(preyOf), complexColumn(preyOf),
      ], { count: `${counted(hits.length, "hit")} among ${counted(all.length, "prey")}${hits.length || !all.length ? "" : ", so all are listed"}`, record: interactionRecord }),
    ];
  };
  return [
    heading(`Bait ${label(bait)}`),
    paragraph(`${counted(own.length, "run")}: `, firstFew(own, 12, (run) => runs.names[run]), ". ",
      complexesOf[bait].length ? ["It is in ", joined(complexesOf[bait].map(complexLink)), ". "] : "It is in no complex. ",
      link("protein", { name: data.names[bait] }, "See where it is a prey")),
    own.filter((run) => problemsOf(run).length).map((run) => element("p", { className: "problem" }, `${runs.names[run]}: ${problemsOf(run).join("; ")}.`)),
    filtered([
      hitMenu(), menu("preys", "List", [["", "hits"], ["all", "all preys"]]),
      groupsOf[bait].length > 1 && menu("condition", "Condition", [["", "all"], ...groupsOf[bait].filter((group) => group.condition).map(({ condition }) => [condition, condition])]),
    ], draw),
  ];
});
