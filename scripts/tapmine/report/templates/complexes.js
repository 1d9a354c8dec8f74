// The list of complexes, which also shows what a search found.
const isNewIn = (complex, protein) => Boolean(complex.match?.new.includes(protein));
const complexName = (complex) => [complex.match?.name, complex.condition].filter(Boolean).join(", ");
const nameList = (proteins, name = (protein) => data.names[protein]) => proteins.map(name).join(";");

function member(complex, protein, isSought) {
  const [made, chance] = [proteinLink(protein), chanceIn(complex, protein)];
  made.title = `${data.names[protein]}: probability ${chance}`;
  if (chance < LIKELY) Object.assign(made, { className: "doubtful" }).append("?");
  return [isSought ? element("mark", {}, made) : made, isNewIn(complex, protein) && element("span", { className: "tag" }, "new")];
}

const memberList = (complex, sought = []) => joined(complex.members.map((protein) => member(complex, protein, sought.includes(protein))));

function overlapText({ match, members }) {
  const shared = members.length - match.new.length;
  return `${match.reference}: ${shared} of its ${shared + match.missing.length} in this screen, and ${match.new.length} new`;
}

const memberKey = (shown) => [
  shown.some(({ chances }) => chances.at(-1) < LIKELY) && `A question mark follows a doubtful member, with a probability below ${LIKELY}. `,
  shown.some(({ match }) => match?.new.length) && [element("span", { className: "tag" }, "new"), " marks a member that the known complex lacks."],
];

function complexRecord(complex) {
  const { rank, members, chances, probability, fdr, support, baits, condition, match } = complex;
  return {
    complex: rank, members: nameList(members), genes: nameList(members, label), size: members.length,
    ...(condition !== undefined && { condition }), probability, fdr, support, baits, confidence: chances.join(";"),
    ...(hasMatches && {
      match: match?.name, reference: match?.reference, overlap: match?.overlap,
      new_members: nameList(match?.new ?? []), missing_members: nameList(match?.missing ?? []),
    }),
  };
}

function complexTable(found, sought) {
  return table("complexes", found, [
    textColumn("Complex", (complex) => complex.rank, complexLink, "short"),
    textColumn("Members", (complex) => label(complex.members[0]), (complex) => memberList(complex, sought), "wide"),
    complexes[0]?.condition !== undefined && textColumn("Condition", (complex) => complex.condition),
    numberColumn("Size", (complex) => complex.members.length),
    numberColumn("Probability", (complex) => complex.probability, decimals(2), "That the complex is real"),
    numberColumn("FDR", (complex) => complex.fdr, percent, "The expected share of false complexes down to this one"),
    numberColumn("Runs", (complex) => complex.support, whole, "Those that support it"),
    numberColumn("Baits", (complex) => complex.baits, whole, "The different baits of those runs"),
    hasMatches && textColumn("Known as", (complex) => complex.match?.name ?? null,
      (complex) => complex.match && [complex.match.name, element("br"), faint(overlapText(complex))], "wide"),
  ], { count: `${whole(found.length)} of ${counted(complexes.length, "complex", "complexes")}`, record: complexRecord });
}

// Complexes that hold any of the proteins, those with the most first. Other words are sought in the known names.
function searchResults({ words, proteins, unknown }) {
  const wordsOf = (text) => text.toUpperCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  const wanted = unknown.length ? words.flatMap(wordsOf) : [];
  const isNamed = ({ match }) => match && wanted.length > 0 && wanted.every((word) => wordsOf(match.name).some((each) => each.startsWith(word)));
  const named = complexes.filter(isNamed);
  const held = (complex) => complex.members.filter((protein) => proteins.includes(protein)).length;
  const found = distinct([...proteins.flatMap((protein) => complexesOf[protein]), ...named]);
  const alias = (protein) => words.find((word) => keyOf(word) !== keyOf(label(protein)) && proteinsByKey.get(keyOf(word))?.includes(protein));
  const line = (protein) => element("li", {}, proteinLink(protein), alias(protein) && ` (${alias(protein)})`, ` is in ${whereSeen(protein)}, and in `,
    complexesOf[protein].length ? joined(complexesOf[protein].map(complexLink)) : "no complex", ".");
  const notes = [
    proteins.length > 0 && element("ul", { className: "found" }, proteins.slice(0, 8).map(line)),
    proteins.length > 8 && paragraph(link("proteins", { q: setting("q") }, `See all ${whole(proteins.length)} proteins`)),
    !named.length && unknownNames(unknown),
  ];
  return { notes, found: found.sort((a, b) => held(b) - held(a) || a.rank - b.rank) };
}

views.set("complexes", () => {
  const sought = lookUp(setting("q"));
  const { notes, found } = sought.words.length ? searchResults(sought) : { found: complexes };
  const kinds = { known: (complex) => complex.match, new: (complex) => !complex.match, grown: (complex) => complex.match?.new.length };
  const passes = (complex) => complex.fdr <= numberSetting("fdr", 1) && complex.support >= numberSetting("support", 0)
    && (!Object.hasOwn(kinds, setting("kind")) || kinds[setting("kind")](complex));
  return [
    heading("Complexes"), notes,
    paragraph("The FDR is the expected share of false complexes from the top down to that row. ", memberKey(complexes)),
    filtered([
      menu("fdr", "FDR up to", [["", "any"], ...fdrOptions([0.2, 0.1, 0.05, 0.01])]),
      field("support", "Supporting runs, at least", { type: "number", min: 0 }),
      (hasMatches || setting("kind")) && menu("kind", "Show", [["", "all"], ["known", "known"], ["grown", "known, with new members"], ["new", "new"]]),
    ], () => complexTable(found.filter(passes), sought.proteins)),
  ];
});
