// The list of proteins, and one protein: where it was seen, and why it is in a complex or in none.
const STICKY = 0.2;
const baitsHitting = (protein) => distinct(rowsWith[protein].filter((row) => isHit(row)).sort(byScore).map((row) => groupOfRow[row].bait));

const sightingColumns = (proteinOf) => [
  numberColumn("All runs", (row) => runsWith[proteinOf(row)].length, outOf(purifications.length), "Purifications that hold the protein"),
  controls.length > 0 && numberColumn("Controls", (row) => controlsWith[proteinOf(row)].length, outOf(controls.length), "Controls that hold the protein"),
];

function whereSeen(protein) {
  const inControls = controls.length ? ` and ${whole(controlsWith[protein].length)} of ${counted(controls.length, "control")}` : "";
  return `${whole(runsWith[protein].length)} of ${counted(purifications.length, "run")}${inControls}`;
}

function whyMember(protein, complex) {
  const { own } = runsAround(complex);
  const [found, tried] = foundByFellows(own, protein);
  const asBait = own.filter((run) => baitOf(run) === protein);
  const fellows = complex.members.filter((other) => other !== protein);
  const pulled = fellows.filter((other) => asBait.some((run) => holds(run, other)));
  const together = runsWith[protein].filter((run) => fellows.some((other) => holds(run, other)));
  return element("div", { className: "card" },
    paragraph(complexLink(complex), complexName(complex) && `: ${complexName(complex)}`), paragraph(memberList(complex, [protein])),
    paragraph(`It is a member with a probability of ${chanceIn(complex, protein).toFixed(2)}. `,
      tried ? `The other members found it in ${whole(found)} of their ${counted(tried, "run")} as baits. ` : "No other member was a bait. ",
      asBait.length > 0 && `As a bait it found ${pulled.length} of the ${counted(fellows.length, "other member")}. `,
      !found && !pulled.length && `It is with other members in ${counted(together.length, "run")}.`));
}

function whyAlone(protein) {
  const [hitting, partners] = [baitsHitting(protein), data.partners[protein] ?? []];
  const ownHits = distinct(groupsOf[protein].flatMap((group) => hitsOf(group)).map((row) => interactions.preys[row]));
  const near = distinct(partners.flatMap(([partner]) => complexesOf[partner]));
  const isJudged = rowsWith[protein].some((row) => interactions.score[row] !== null);
  const asPrey = () => {
    if (hitting.length) return ["It is a hit of ", firstFew(hitting, 8, baitLink), ". "];
    if (!rowsWith[protein].length) return "No bait found it as a prey. ";
    if (!isJudged) return "The screen has nothing to compare its baits with, so it could not be judged. ";
    return `It is a hit of no bait at an FDR of ${wholePercent(data.hitFdr)}. `;
  };
  return element("div", { className: "card" },
    paragraph("It is in no complex. ", asPrey(),
      isJudged && data.stickiness[protein] >= STICKY && `It is sticky: it turns up as background in about ${Math.round(100 * data.stickiness[protein])}% of runs. `,
      groupsOf[protein].length > 0 && `As a bait it has ${counted(ownHits.length, "hit")}. `),
    paragraph(partners.length
      ? ["The probability that it shares a complex is highest with ", joined(partners.map(([partner, chance]) => [proteinLink(partner), ` (${chance.toFixed(2)})`])),
        near.length ? [". That was not enough to list it in ", joined(near.map(complexLink), " or "), "."] : ". That was not enough to list a complex."]
      : "No protein is likely to share a complex with it."));
}

views.set("protein", () => {
  const protein = proteinNamed.get(setting("name"));
  if (protein === undefined) return notFound("protein");
  const others = [data.genes[protein] && data.names[protein], ...(data.aliases[protein] ?? [])].filter(Boolean);
  const inControls = controlsWith[protein].filter((run) => amountIn(run, protein) !== null);
  return [
    heading(label(protein)), others.length > 0 && paragraph(faint("Also known as ", firstFew(others, 12, String), ".")),
    paragraph(`It is in ${whereSeen(protein)}. `, groupsOf[protein].length > 0 && link("bait", { name: data.names[protein] }, "See it as a bait")),
    element("div", { className: "columns why" },
      complexesOf[protein].length ? complexesOf[protein].map((complex) => whyMember(protein, complex)) : whyAlone(protein)),
    subheading("Where it is a prey"),
    table("sightings", [...rowsWith[protein]].sort(byScore), [
      textColumn("Bait", (row) => groupLabel(groupOfRow[row]), (row) => groupLink(groupOfRow[row])),
      ...interactionColumns(), complexColumn((row) => groupOfRow[row].bait),
    ], { count: `Found by ${counted(baitsFinding(protein), "bait")}, and a hit of ${whole(baitsHitting(protein).length)} of them`, record: interactionRecord }),
    inControls.length > 0 && paragraph(`${quantityName} in the controls that hold it: `,
      firstFew(inControls, 30, (run) => shortAmount(amountIn(run, protein))), "."),
  ];
});

views.set("proteins", () => {
  const { words, proteins, unknown } = lookUp(setting("q"));
  const rows = words.length ? proteins : [...data.names.keys()].sort((a, b) => data.stickiness[b] - data.stickiness[a] || controlsWith[b].length - controlsWith[a].length);
  const record = (protein) => ({
    protein: data.names[protein], gene: label(protein), runs: runsWith[protein].length,
    ...(controls.length > 0 && { controls_seen: controlsWith[protein].length }), stickiness: data.stickiness[protein],
    hit_of: nameList(baitsHitting(protein)), complexes: complexesOf[protein].map((complex) => complex.rank).join(";"),
  });
  return [
    heading("Proteins"), unknownNames(unknown),
    paragraph(!words.length && "The stickiest come first. ", "Stickiness is the chance of turning up in a run as background."),
    table("proteins", rows, [
      textColumn("Protein", label, (protein) => [proteinLink(protein), data.genes[protein] && [" ", faint(data.names[protein])]]),
      ...sightingColumns((protein) => protein),
      numberColumn("Stickiness", (protein) => data.stickiness[protein], percent),
      textColumn("Hit of", (protein) => -baitsHitting(protein).length, (protein) => firstFew(baitsHitting(protein), 5, baitLink), "wide"),
      complexColumn((protein) => protein),
    ], { count: `${whole(rows.length)} of ${counted(data.names.length, "protein")}`, record }),
  ];
});
