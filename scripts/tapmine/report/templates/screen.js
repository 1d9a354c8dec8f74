// The screen, and what can be looked up in it. A group is one bait in one condition.
const data = JSON.parse(byId("data").textContent);
const { runs, interactions, complexes } = data;
const LIKELY = 0.5;

const label = (protein) => data.genes[protein] || data.names[protein];
const proteinNamed = new Map(data.names.map((name, protein) => [name, protein]));
const purifications = range(0, runs.purifications);
const controls = range(runs.purifications, runs.names.length);
const isControl = (run) => run >= runs.purifications;
const baitOf = (run) => runs.baits[run] ?? -1;
const hasConditions = runs.conditions.some(Boolean);
const hasMatches = complexes.some((complex) => complex.match);
const flagged = Object.fromEntries(Object.entries(runs.flags).map(([flag, listed]) => [flag, new Set(listed)]));

// For each protein, the owners whose lists hold it.
function inverted(owners, listOf) {
  const found = data.names.map(() => []);
  for (const owner of owners) for (const protein of listOf(owner)) found[protein].push(owner);
  return found;
}

const groups = range(1, interactions.offsets.length).map((end) => (
  { runs: [], rows: range(interactions.offsets[end - 1], interactions.offsets[end]) }));
const groupOfRow = groups.flatMap((group) => group.rows.map(() => group));
for (const run of purifications) {
  Object.assign(groups[runs.groups[run]], { bait: baitOf(run), condition: runs.conditions[run] }).runs.push(run);
}
complexes.forEach((complex, index) => { complex.rank = index + 1; });

const baitGroups = groups.filter((group) => group.bait >= 0);
const membersOfRun = (run) => runs.members.slice(runs.offsets[run], runs.offsets[run + 1]);
const runsWith = inverted(purifications, membersOfRun);
const controlsWith = inverted(controls, membersOfRun);
const groupsOf = inverted(baitGroups, (group) => [group.bait]);
const rowsWith = inverted(interactions.preys.keys(), (row) => [interactions.preys[row]]);
const complexesOf = inverted(complexes, (complex) => complex.members);

const isHit = (row, limit = data.hitFdr) => interactions.fdr[row] !== null && interactions.fdr[row] <= limit;
const hitsOf = (group, limit) => group.rows.filter((row) => isHit(row, limit));
const groupLabel = (group) => [label(group.bait), group.condition].filter(Boolean).join(", ");
const chanceIn = (complex, protein) => complex.chances[complex.members.indexOf(protein)];

// The place among the runs' members, or -1.
function cellOf(run, protein) {
  let [low, high] = [runs.offsets[run], runs.offsets[run + 1]];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (runs.members[middle] === protein) return middle;
    if (runs.members[middle] < protein) low = middle + 1;
    else high = middle;
  }
  return -1;
}

const holds = (run, protein) => cellOf(run, protein) >= 0;
const amountIn = (run, protein) => runs.amounts?.[cellOf(run, protein)] ?? null;
const runsSeen = (row) => groupOfRow[row].runs.filter((run) => holds(run, interactions.preys[row])).length;
const quantityName = runs.quantity === "count" ? "Counts" : "Intensities";
const shortAmount = (amount) => (amount < 1e4 ? String(Number(amount.toFixed(1))) : amount.toExponential(1).replace("+", ""));

// As in prediction/support.py. The other runs are those of its baits that do not support it.
function runsAround(complex) {
  const held = new Map();
  for (const run of complex.members.flatMap((protein) => runsWith[protein])) held.set(run, (held.get(run) ?? 0) + 1);
  const place = (run) => complex.members.indexOf(baitOf(run)) + 1 || Infinity;
  const inCondition = (run) => complex.condition === undefined || runs.conditions[run] === complex.condition;
  const supports = (run) => inCondition(run) && (2 * held.get(run) > complex.members.length || (place(run) < Infinity && held.get(run) > 1));
  const ordered = [...held.keys()].sort((a, b) => place(a) - place(b) || runs.groups[a] - runs.groups[b] || a - b);
  const own = ordered.filter((run) => place(run) < Infinity);
  return { supporting: ordered.filter(supports), other: own.filter((run) => !supports(run)), own: own.filter(inCondition) };
}

// Of the runs that have another member as bait: those that found this one, and all.
function foundByFellows(own, protein) {
  const tried = own.filter((run) => baitOf(run) !== protein);
  return [tried.filter((run) => holds(run, protein)).length, tried.length];
}
