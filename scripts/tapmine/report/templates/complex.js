// One complex: its members, their quantities, and its neighbours.
function memberTable(complex, own) {
  const status = (protein) => (isNewIn(complex, protein) ? "new" : "known");
  const asBait = (protein) => own.filter((run) => baitOf(run) === protein).length;
  const others = (protein) => complexesOf[protein].filter((other) => other !== complex);
  const record = (protein) => ({
    complex: complex.rank, protein: data.names[protein], gene: label(protein), probability: chanceIn(complex, protein),
    ...(complex.match && { status: status(protein) }),
    as_bait: asBait(protein), as_prey: foundByFellows(own, protein)[0], member_runs: foundByFellows(own, protein)[1],
    all_runs: runsWith[protein].length, ...(controls.length > 0 && { controls_seen: controlsWith[protein].length }),
  });
  return table("members", complex.members, [
    textColumn("Member", label, (protein) => member(complex, protein)),
    numberColumn("Probability", (protein) => chanceIn(complex, protein), decimals(2), "That it is a member"),
    numberColumn("Runs as bait", asBait),
    numberColumn("Found by other members", (protein) => foundByFellows(own, protein)[0],
      (count, protein) => outOf(foundByFellows(own, protein)[1])(count), "Runs that have another member as bait"),
    ...sightingColumns((protein) => protein),
    textColumn("Also in", (protein) => others(protein).length, (protein) => joined(others(protein).map(complexLink))),
  ], { count: counted(complex.members.length, "member"), record });
}

// Complexes that share members with it, or that hits join to it in either direction.
function neighbours(complex, own) {
  const isMember = (protein) => complex.members.includes(protein);
  const pulled = distinct(own.map((run) => groups[runs.groups[run]])).flatMap((group) => hitsOf(group)).map((row) => interactions.preys[row]);
  const pulling = complex.members.flatMap((protein) => rowsWith[protein]).filter((row) => isHit(row)).map((row) => groupOfRow[row].bait);
  const links = new Map();
  for (const protein of [...pulled, ...pulling]) if (!isMember(protein)) links.set(protein, (links.get(protein) ?? 0) + 1);
  const outsiders = [...links.keys()].sort((a, b) => links.get(b) - links.get(a));
  const rows = distinct([...complex.members, ...outsiders].flatMap((protein) => complexesOf[protein]))
    .filter((other) => other !== complex)
    .map((other) => ({ other, shared: other.members.filter(isMember), linked: other.members.filter((protein) => links.has(protein)) }));
  for (const row of rows) row.hits = row.linked.reduce((sum, protein) => sum + links.get(protein), 0);
  rows.sort((a, b) => b.shared.length - a.shared.length || b.hits - a.hits);
  const loose = outsiders.filter((protein) => !complexesOf[protein].length);
  return [
    rows.length ? table("neighbours", rows, [
      textColumn("Complex", (row) => row.other.rank, (row) => [complexLink(row.other), " ", faint(complexName(row.other))]),
      textColumn("Shared members", (row) => -row.shared.length, (row) => firstFew(row.shared, 8, proteinLink), "wide"),
      textColumn("Joined by hits", (row) => -row.linked.length, (row) => firstFew(row.linked, 8, proteinLink), "wide"),
      numberColumn("Hits", (row) => row.hits, whole, "Between the two complexes, in either direction"),
    ]) : paragraph("No other complex shares a member or a hit with it."),
    loose.length > 0 && paragraph("Joined to it by hits, but in no complex: ", firstFew(loose, 30, proteinLink), "."),
  ];
}

views.set("complex", () => {
  const complex = complexes[numberSetting("rank", 0) - 1];
  if (!complex) return notFound("complex");
  const { match, members } = complex;
  const around = runsAround(complex);
  const baits = members.filter((protein) => groupsOf[protein].length);
  return [
    heading(`Complex ${complex.rank}`, complexName(complex) && `: ${complexName(complex)}`),
    paragraph(memberList(complex)),
    paragraph(`It is real with a probability of ${complex.probability.toFixed(2)}, and the list down to it has an FDR of ${percent(complex.fdr)}. `,
      `It rests on ${counted(complex.support, "run")} of ${counted(complex.baits, "bait")}. `,
      baits.length > 0 && link("dots", { baits: baits.map(label).join("; ") }, "Dot plot")),
    match && paragraph(`It matches ${match.name} (${overlapText(complex)}).`,
      match.missing.length > 0 && [" The known complex also has ", joined(match.missing.map(proteinLink)), "."]),
    paragraph(faint(memberKey([complex]))),
    subheading("Evidence"), evidence(complex, around),
    subheading("Members"), memberTable(complex, around.own),
    subheading("Neighbours"), neighbours(complex, around.own),
  ];
});
