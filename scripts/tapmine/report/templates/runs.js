// Each run, with what the checks made of it.
const FAULTS = { lacks_bait: "bait not recovered", failed: "may have failed", crowded: "far more proteins than its replicates", disagrees: "disagrees with its replicates" };

const problemsOf = (run) => [
  ...Object.keys(FAULTS).filter((flag) => flagged[flag].has(run)).map((flag) => FAULTS[flag]),
  ...(runs.resembles[run] >= 0 ? [`more like ${runs.names[runs.resembles[run]]} than its replicates`] : []),
];

const problemColumn = (textOf) => textColumn("Problems", (row) => textOf(row) || null,
  (row) => textOf(row) && element("span", { className: "problem" }, textOf(row)), "wide");

views.set("runs", () => {
  const problems = runs.names.map((_, run) => problemsOf(run).join("; "));
  const rows = [...runs.names.keys()].sort((a, b) => !problems[a] - !problems[b]);
  const baitAmount = (run) => amountIn(run, baitOf(run));
  const record = (run) => ({
    run: runs.names[run], bait: data.names[baitOf(run)], control: isControl(run), ...(hasConditions && { condition: runs.conditions[run] }),
    proteins: runs.sizes[run], ...(runs.quantity && { [`bait_${runs.quantity}`]: baitAmount(run) }), agreement: runs.agreement[run], problems: problems[run],
  });
  return [
    heading("Runs"),
    paragraph("Runs with a problem come first. None was left out for it. Agreement is the likeness to the closest replicate, from 0 to 1."),
    table("runs", rows, [
      textColumn("Run", (run) => runs.names[run]),
      textColumn("Bait", (run) => label(baitOf(run)) ?? null, (run) => (baitOf(run) >= 0 ? baitLink(baitOf(run)) : isControl(run) && "control")),
      hasConditions && textColumn("Condition", (run) => runs.conditions[run]),
      numberColumn("Proteins", (run) => runs.sizes[run], whole, "Apart from the bait"),
      runs.quantity && numberColumn(`Bait's ${runs.quantity}`, baitAmount, (amount) => amount !== null && shortAmount(amount)),
      runs.agreement.some((each) => each !== null) && numberColumn("Agreement", (run) => runs.agreement[run], decimals(2)),
      problems.some(Boolean) && problemColumn((run) => problems[run]),
    ], { count: `${counted(rows.length, "run")}, ${whole(problems.filter(Boolean).length)} with a problem`, record }),
  ];
});
