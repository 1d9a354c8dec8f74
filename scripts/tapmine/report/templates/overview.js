// Below the findings: the best complexes, and a picture of the screen.
const BEST_COMPLEXES = 3;
const CARD_MEMBERS = 20;
const OVERVIEW_GROUPS = 12;

views.set("overview", () => {
  const card = (complex) => element("div", { className: "card" },
    paragraph(element("strong", {}, complexLink(complex), complexName(complex) && `: ${complexName(complex)}`),
      faint(` probability ${complex.probability.toFixed(2)}, from ${counted(complex.support, "run")}`)),
    paragraph(firstFew(complex.members, CARD_MEMBERS, (protein) => member(complex, protein))));
  const { figure, summary } = dotPlot(leadingBaits(OVERVIEW_GROUPS), data.hitFdr, PREYS_ACROSS);
  return [
    complexes.length > 0 && [
      element("h2", {}, complexes.length > BEST_COMPLEXES ? "The best complexes" : "Complexes"),
      element("div", { className: "columns" }, complexes.slice(0, BEST_COMPLEXES).map(card)),
      paragraph(faint(memberKey(complexes.slice(0, BEST_COMPLEXES))), " ", complexes.length > BEST_COMPLEXES && link("complexes", {}, `See all ${whole(complexes.length)} complexes`)),
    ],
    figure && [element("h2", {}, "What the baits pull down"), figure, paragraph(faint(summary), " ", link("dots", {}, "Choose others"))],
  ];
});
