// A bait's preys: score against enrichment or, without quantities, against the baits that found each.
const MOST_LABELS = 30;
const LABEL_FONT = "11px sans-serif";
const baitsFinding = (prey) => distinct(rowsWith[prey].map((row) => groupOfRow[row].bait)).length;

function linearAxis(values, name) {
  const [low, high] = [smallest(values, 0), largest(values, 1)];
  const unit = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = unit * [1, 2, 5, 10].find((factor) => (high - low) / (unit * factor) <= 7);
  const ticks = range(Math.ceil(low / step), Math.floor(high / step) + 1).map((index) => Number((index * step).toPrecision(6)));
  return { name, ticks, share: (value) => 0.04 + (0.88 * (value - low)) / (high - low) };
}

function logAxis(values, name) {
  const high = largest(values, 10);
  const ticks = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000].filter((tick) => tick <= high);
  return { name, ticks, share: (value) => 0.08 + (0.84 * Math.log(value)) / Math.log(high) };
}

// Each label takes the nearest free place. One with no room is left out, and its dot still has a tooltip.
function pointLabels(hits, bounds) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: LABEL_FONT });
  const taken = hits.map(({ x, y }) => [x - 3, y - 3, x + 3, y + 3]);
  const isFree = ([left, top, right, bottom]) => left > bounds[0] && top > bounds[1] && right < bounds[2] && bottom < bounds[3]
    && taken.every((box) => left > box[2] || right < box[0] || top > box[3] || bottom < box[1]);
  const directions = [[1, 0], [-1, 0], [1, -1], [-1, -1], [0, -1], [1, 1], [-1, 1], [0, 1]];
  return hits.slice(0, MOST_LABELS).map(({ x, y, text }) => {
    const half = ruler.measureText(text).width / 2 + 1;
    for (const distance of [5, 15, 28]) {
      for (const [across, down] of directions) {
        const [tipX, tipY] = [x + across * distance, y + down * distance * 0.8];
        const [middleX, middleY] = [tipX + across * half, tipY + down * 6];
        const box = [middleX - half, middleY - 6, middleX + half, middleY + 6];
        if (!isFree(box)) continue;
        taken.push(box);
        return [
          distance > 5 && shape("line", { x1: x, y1: y, x2: tipX, y2: tipY, stroke: "#8a929a", "stroke-width": 0.6 }),
          shape("text", { class: "name", x: middleX, y: middleY + 4, "text-anchor": "middle" }, text),
        ];
      }
    }
    return null;
  });
}

function enrichmentPlot(group, limit) {
  const scored = group.rows.filter((row) => interactions.score[row] !== null);
  const rows = scored.filter((row) => (interactions.enrichment?.[row] ?? null) !== null);
  const isMeasured = rows.length > 0;
  if (!scored.length) return paragraph(`No prey of ${groupLabel(group)} has a score.`);
  const pointOf = (row) => {
    const prey = interactions.preys[row];
    return { row, prey, text: label(prey), up: interactions.score[row], across: isMeasured ? interactions.enrichment[row] : baitsFinding(prey) };
  };
  const points = (isMeasured ? rows : scored).map(pointOf);
  const scaled = groupsOf[group.bait].flatMap((each) => each.rows).map(pointOf); // its conditions share their axes
  const [width, height] = innerWidth < 700 ? [360, 380] : [680, 400];
  const [left, top, right, bottom] = [44, 24, width - 4, height - 38];
  const values = scaled.map((point) => point.across);
  const xAxis = isMeasured ? linearAxis(values, "Enrichment over background (log₂)") : logAxis(values, "Baits that found the prey");
  const yAxis = linearAxis(scaled.map((point) => point.up), "Score");
  const xOf = (value) => left + xAxis.share(value) * (right - left);
  const yOf = (value) => bottom - yAxis.share(value) * (bottom - top);
  for (const point of points) Object.assign(point, { x: xOf(point.across), y: yOf(point.up), isHit: isHit(point.row, limit) });
  const prominence = (point) => point.up + (isMeasured ? point.across : 0);
  const hits = points.filter((point) => point.isHit).sort((a, b) => prominence(b) - prominence(a));

  const text = (x, y, content, more) => shape("text", { x, y, "text-anchor": "middle", ...more }, content);
  const rule = (x1, y1, x2, y2, stroke = "#ebebeb") => shape("line", { x1, y1, x2, y2, stroke });
  const dot = (point) => shape("a", { href: addressOf("protein", { name: data.names[point.prey] }), tabindex: -1 },
    shape("circle", { cx: point.x, cy: point.y, r: point.isHit ? 3.5 : 2.5, fill: point.isHit ? "#0072b2" : "#b5bbc1" },
      shape("title", {}, `${point.text}: FDR ${percent(interactions.fdr[point.row])}`)));
  const title = `${groupLabel(group)}: ${counted(hits.length, "hit")} (blue) at FDR ≤ ${wholePercent(limit)}`;
  const plot = shape("svg", { viewBox: `0 0 ${width} ${height}`, style: `font: ${LABEL_FONT}`, role: "img", "aria-label": title },
    text(left, 14, title, { "text-anchor": "start", "font-weight": "bold", "font-size": 12 }),
    xAxis.ticks.map((tick) => [rule(xOf(tick), top, xOf(tick), bottom), text(xOf(tick), bottom + 14, String(tick))]),
    yAxis.ticks.map((tick) => [rule(left, yOf(tick), right, yOf(tick)), text(left - 5, yOf(tick) + 4, String(tick), { "text-anchor": "end" })]),
    rule(left, top, left, bottom, "black"), rule(left, bottom, right, bottom, "black"),
    text((left + right) / 2, height - 6, xAxis.name), text(-(top + bottom) / 2, 12, yAxis.name, { transform: "rotate(-90)" }),
    points.filter((point) => !point.isHit).map(dot), pointLabels(hits, [left, top, right, bottom]), hits.map(dot));
  return element("figure", {}, plot,
    downloadButton("Download plot", "enrichment.svg", "image/svg+xml", () => new XMLSerializer().serializeToString(plot)));
}
