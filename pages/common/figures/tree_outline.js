// A tree as an indented outline, with a row for each node: its number, the condition that leads to it, and a leaf's
// prediction. It keeps all its words in a room that is too narrow or too low for the tree from the top down.

const [MOST_OUTLINED, MOST_SHRUNK] = [16, 12]; // leaves; only a tree that must have its words may have small type
const [TIGHT_ROW_PX, ROW_PX, ROOMY_ROW_PX] = [17, 21, 25];
const [LEAST_INDENT_PX, MOST_INDENT_PX] = [11, 26];
const GAP_PX = 6;
const SCISSORS_PX = 20;
const FACTS_GAP_PX = 3;
const WIDE_PX = 560; // in a wider room the outline is centred; in any other it stays at the edge as it grows
// From best to worst. A `brief` row leaves the feature to its parent's row, which then ends in that question.
const WORDINGS = [{ lines: 1 }, { lines: 1, brief: true }, { lines: 2 }, { lines: 4, brief: true }];
const [SMALL_SCALE, LEAST_SCALE] = [0.925, 0.85]; // in a laptop's panel, type of 13 and 12 px
const LARGE_STYLES = [1.3, 1.15, 1.08].map((scale) => ({ scale, lines: 1, air: 1 }));
const OUTLINE_STYLES = [
  ...[1, SMALL_SCALE, LEAST_SCALE].flatMap((scale) => WORDINGS.map((wording) => ({ scale, ...wording }))),
  ...[3, 2, 1].map((lines) => ({ scale: LEAST_SCALE, lines, brief: true, cuts: true })),
];

// A candidate split adds to the rows, but does not change the kind of tree.
const countLeaves = (nodes) => nodes.filter(({ state, children }) => state !== "t" && (children[0]?.state ?? "t") === "t").length;
const isSmall = (nodes) => countLeaves(nodes) <= MOST_OUTLINED;
const isEldest = (node) => node.parent?.children[0] === node; // its row quotes its parent's split, so it gets the scissors
const underFirstLine = ({ label, lines }) => LINE_PX * (Math.max(0, label.length - 1) + lines.length) + (lines.length && FACTS_GAP_PX);
const inReadingOrder = (node) => [node, ...node.children.flatMap(inReadingOrder)];

// One that is `endless` may be taller than its room, though not for the sake of details that nobody asked for.
class Outline {
  constructor(nodes, painter, room, { focus, counts }, endless) {
    Object.assign(this, { nodes, painter, room, focus, counts, endless });
  }

  // Whether some style fits.
  choose() {
    if (!isSmall(this.nodes)) return false;
    this.nodes = inReadingOrder(this.nodes[0]);
    this.badge = Math.max(...this.nodes.map(({ card }) => this.painter.badgeWidth(card)));
    const keepsItsSize = this.endless || this.nodes.some(({ state }) => "ot".includes(state)); // it is growing
    const leastScale = countLeaves(this.nodes) <= MOST_SHRUNK ? LEAST_SCALE : 1;
    return [...(keepsItsSize ? [] : LARGE_STYLES), ...OUTLINE_STYLES].some((style) => style.scale >= leastScale && this.fits(style));
  }

  fits(style) {
    [this.width, this.height] = this.room.map((side) => side / style.scale - 2 * MARGIN_PX);
    this.style = style;
    this.rows = this.nodes.map((node) => this.row(node));
    return this.rows.every(Boolean) && (this.endless || this.spare() >= (style.air ?? 0) * this.rows.length);
  }

  // What stands at the end of a row, in a box.
  tag(node) {
    const asks = "sf".includes(node.state);
    if (asks) return this.style.brief ? `${node.card.feature}?` : "";
    return this.painter.heading(node);
  }

  // Null if its words do not fit.
  row(node) {
    const { painter, style } = this;
    const { card, state, parent } = node;
    const scissors = isEldest(node) && (parent.mayBeCut || parent.cut) ? SCISSORS_PX : 0;
    const room = this.width - LEAST_INDENT_PX * node.depth - this.badge - GAP_PX - scissors - (parent ? 0 : ZOOM_ROW_PX);
    const words = parent ? (style.brief || state === "t" ? card.answer : card.condition) : style.brief ? "" : card.name;
    const tags = Object.fromEntries(painter.guises(node).map((guise) => [guise.state, this.tag(guise)]));
    const wanted = Math.max(...Object.values(tags).map((tag) => tag && painter.width(tag, 600) + 2 * PADDING_PX + GAP_PX));
    const tagRoom = style.cuts ? Math.min(wanted, Math.max(room / 2, room - painter.width(words))) : wanted;
    const label = style.cuts ? painter.wrapAndCut(words, room - tagRoom, style.lines) : painter.wrap(words, room - tagRoom, style.lines);
    const labelWidth = Math.max(0, ...label.map((line) => painter.width(line)));
    if (labelWidth + tagRoom > room + 0.5) return null;
    return { node, label, labelWidth, tags, tagRoom, room, used: labelWidth + tagRoom, lines: [] };
  }

  // The height that is left when every row is as tight as can be.
  spare() {
    return this.rows.reduce((left, row) => left - TIGHT_ROW_PX - underFirstLine(row), this.height);
  }

  // Adds these nodes' facts and counts under their conditions, if there is room.
  detail(nodes, regardless = false) {
    const rows = this.rows.filter(({ node }) => nodes.includes(node));
    for (const row of rows) row.lines = this.painter.lines(row.node.card, row.room, MOST_NAMED, true);
    if (regardless || this.spare() >= 2 * this.rows.length) return true;
    for (const row of rows) row.lines = [];
    return false;
  }

  // Sets each node's plan and place, and gives the size of the whole.
  place() {
    const { rows, focus, badge } = this;
    const near = focus && !focus.mayBeCut ? [focus, ...focus.children] : [];
    const indent = Math.min(MOST_INDENT_PX, ...rows.slice(1).map(({ node, room, used }) => LEAST_INDENT_PX + Math.max(0, room - used) / node.depth));
    for (const row of rows) row.room -= (indent - LEAST_INDENT_PX) * row.node.depth;
    this.detail(this.nodes, this.counts && this.endless) || this.detail(near) || this.detail(near.slice(0, 1));
    const air = Math.min(ROOMY_ROW_PX - TIGHT_ROW_PX, Math.max(this.endless ? ROW_PX - TIGHT_ROW_PX : 0, this.spare() / rows.length));
    const height = BADGE_PX + Math.min(4, air / 2);
    const unused = Math.min(...rows.map(({ room, used, lines }) => room - Math.max(used, ...lines.map((line) => line.width))));
    const width = Math.max(this.width - unused, Math.min(this.width, WIDE_PX));
    let y = MARGIN_PX;
    for (const { node, label, labelWidth, tags, tagRoom, lines } of rows) {
      const [left, textAt] = [MARGIN_PX + indent * node.depth, badge / 2 + GAP_PX];
      const tagAt = textAt + (labelWidth && labelWidth + GAP_PX);
      const further = underFirstLine({ label, lines });
      const row = { label, lines, tags, tagRoom, textAt, tagAt, width: MARGIN_PX + width - left, height: height + further };
      node.plan = { detail: lines.length ? "card" : "name", row, width: badge, height, span: 2 * row.width, above: 0 };
      Object.assign(node, { x: left + badge / 2, y, level: { start: y, bent: y + 4 } });
      node.path = node.parent && elbowPath(node, Math.min(badge / 2, indent / 2));
      y += Math.max(height, TIGHT_ROW_PX + air) + further;
    }
    return { scale: this.style.scale, width: width + 2 * MARGIN_PX, height: y + MARGIN_PX };
  }
}

// Siblings share a trunk, so each draws only its own stretch, unless it is on a trail. The commands are edgePath's,
// so that one can turn into the other.
function elbowPath(node, inset) {
  const { parent, plan } = node;
  const elder = node.trail ? null : parent.children[parent.children.indexOf(node) - 1];
  const bend = 5;
  const start = elder ? elder.y + plan.height / 2 - bend : parent.y + plan.height;
  const [trunk, middle, end] = [parent.x - plan.width / 2 + inset, node.y + plan.height / 2, node.x - plan.width / 2];
  const [x0, x1, x2, y0, y1, y2] = [trunk, trunk + bend, end, start, middle - bend, middle].map((value) => value.toFixed(1));
  return `M${x0} ${y0}L${x0} ${y1}C${x0} ${y2} ${x0} ${y2} ${x1} ${y2}L${x2} ${y2}`;
}

function paintRow(painter, node, plan) {
  const { label, lines, tags, tagRoom, textAt, tagAt, width, height } = plan.row;
  const baseline = plan.height / 2 + 4.5;
  const factsAt = baseline + LINE_PX * Math.max(1, label.length) + FACTS_GAP_PX;
  const parts = [
    `<rect class="sl-band" x="${-plan.width / 2}" width="${width}" height="${height}" rx="3"/>`,
    painter.badge(node, plan),
    ...label.map((line, at) => painter.text(line, textAt, baseline + LINE_PX * at, "sl-start sl-edge-label")),
    ...lines.map((line, at) => `<g class="sl-fact">${painter.line(line, textAt, factsAt + LINE_PX * at)}</g>`),
  ];
  const tag = painter.cut(tags[node.state] ?? "", tagRoom - 2 * PADDING_PX - GAP_PX + 1, 600);
  const tagWidth = tag ? painter.width(tag, 600) + 2 * PADDING_PX : 0;
  const frame = `x="${tagAt}" width="${tagWidth}" height="${plan.height}" rx="5"`;
  if (tag) parts.push(`<rect class="sl-box" ${frame}/>`);
  if (node.state === "l") parts.push(`<rect ${frame} fill="${node.card.tint}" fill-opacity=".2"/>`);
  if (tag) parts.push(painter.text(tag, tagAt + PADDING_PX, baseline, "sl-start sl-heading"));
  if (isEldest(node) && node.parent.cut) parts.push(painter.text("✂", tagAt + tagWidth + (tag ? SCISSORS_PX / 2 : 4), baseline + 1, "sl-scissors"));
  return parts.join("");
}
