function downloadButton(text, name, type, content) {
  const onclick = () => {
    const href = URL.createObjectURL(new Blob([content()], { type }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return element("button", { onclick }, text);
}

// As in tapmine's own tables, an apostrophe keeps a spreadsheet from running a name as a formula.
function cellText(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = value.replace(/^(?=\s*'*[=+\-@])/, "'");
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// `record` gives a row's values by the names of their columns.
function tableDownload(name, rows, record) {
  const lines = () => [Object.keys(record(rows[0])), ...rows.map((row) => Object.values(record(row)))];
  const content = () => lines().map((cells) => `${cells.map(cellText).join("\t")}\n`).join("");
  return rows.length > 0 && downloadButton("Download table", `${name}.tsv`, "text/tab-separated-values", content);
}

function interactionRecord(row) {
  const [{ bait, condition, runs: tried }, prey] = [groupOfRow[row], interactions.preys[row]];
  return {
    bait: data.names[bait], protein: data.names[prey], gene: label(prey), ...(hasConditions && { condition }),
    score: interactions.score[row], probability: interactions.probability[row], fdr: interactions.fdr[row],
    ...(interactions.enrichment && { log2_enrichment: interactions.enrichment[row] }),
    runs_seen: runsSeen(row), runs: tried.length,
    ...(controls.length > 0 && { controls_seen: controlsWith[prey].length, controls: controls.length }),
    ...(runs.amounts && { by_run: tried.map((run) => amountIn(run, prey) ?? Number(holds(run, prey))).join("|") }),
  };
}
