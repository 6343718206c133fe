// Where a tree's nodes go, from the top down, in a given room, and which of them keep their labels. Nodes come parents first.
// Each level is a band of curves, a band of edge labels and a band of boxes, so no edge can cross a label.

const CARD_ROOMS = [150, 120, 84]; // the width of a card's text: the widest that lets every node be a card is used
const DETAILS = ["number", "word", "name", "card"];
const NAME_ROOM = 84;
const MARK_PX = 13;
const MARGIN_PX = 6;
const LAYOUT_BUDGET = 12000; // nodes placed in the search for an arrangement

const leavesOf = (nodes) => nodes.filter((node) => !node.children.length).length;

// Subtrees slide together until they touch, and parents are centred. Sets each node's x, and gives the width.
function tidy(nodes, spanOf) {
  for (let at = nodes.length - 1; at >= 0; at--) {
    const node = nodes[at];
    let outline = null; // the left and right edge of each level, deepest first, to be moved by `shift`
    for (const child of node.children) {
      child.x = outline ? clearance(outline, child.outline) : 0;
      child.outline.shift += child.x;
      outline = outline ? joined(outline, child.outline) : child.outline;
    }
    outline ??= { left: [], right: [], shift: 0 };
    const centre = (node.children.at(-1)?.x ?? 0) / 2;
    for (const child of node.children) child.x -= centre;
    outline.shift -= centre;
    const half = spanOf(node) / 2;
    outline.left.push(-half - outline.shift);
    outline.right.push(half - outline.shift);
    node.outline = outline;
  }
  const { left, right, shift } = nodes[0].outline;
  const [low, high] = [left.reduce((a, b) => Math.min(a, b)), right.reduce((a, b) => Math.max(a, b))];
  for (const node of nodes) node.x = node.parent ? node.x + node.parent.x : -low - shift;
  return high - low;
}

function clearance(a, b) {
  let most = -Infinity;
  for (let i = a.right.length - 1, j = b.left.length - 1; i >= 0 && j >= 0; i--, j--) most = Math.max(most, a.right[i] - b.left[j]);
  return most + a.shift - b.shift;
}

// The shorter outline is written into the longer, so that a deep tree costs no more than a wide one.
function joined(a, b) {
  const [long, short, side] = a.left.length >= b.left.length ? [a, b, "right"] : [b, a, "left"];
  const extra = long.left.length - short.left.length;
  short[side].forEach((edge, at) => (long[side][extra + at] = edge + short.shift - long.shift));
  return long;
}

// The `named` nodes show their number. With `counts`, nothing less than cards will do.
class Arrangement {
  constructor(nodes, painter, [width, height], { focus, named, counts }) {
    Object.assign(this, { nodes, painter, width, height, focus, named, counts });
    this.depth = nodes.reduce((most, node) => Math.max(most, node.depth), 0) + 1;
    this.area = (width * height) / nodes.length; // a test of this spares measuring the text of a large tree
    this.leastPitch = Math.min(MARK_PX - 2, (0.6 * width) / leavesOf(nodes));
    this.leastMark = Math.min(MARK_PX - 4, (0.35 * height) / this.depth);
    this.near = focus ? [focus, ...(focus.children.length <= 12 ? focus.children : [])] : [];
    this.start({ cuts: false });
  }

  start({ cuts, looks = [] }) {
    this.cuts = cuts; // whether long text is cut short
    this.looks = new Map(looks.map(([at, look]) => [this.nodes[at], look])); // the detail and room of all but the marks
    this.spent = 0;
  }

  plan() {
    for (const node of this.nodes) node.plan = null;
    for (const [node, [least, room]] of this.looks) {
      const detail = least === "word" && this.named.has(node) ? "name" : least;
      const lone = (this.looks.get(node.parent)?.[0] ?? "number") === "number";
      const key = `${detail} ${room} ${lone} ${this.cuts} ${node.state} ${node.mayBeCut} ${node.asks}`;
      node.plan = node.card.plans[key] ??= this.painter.plan(node, detail, room, lone, this.cuts);
    }
  }

  levels(mark) {
    const levels = Array.from({ length: this.depth }, () => ({ above: 0, height: mark, curve: mark * 0.6 }));
    for (const { plan, depth } of this.looks.keys()) {
      const level = levels[depth];
      level.above = Math.max(level.above, plan.above);
      level.height = Math.max(level.height, plan.height);
      if (plan.detail !== "number") level.curve = 14;
    }
    levels[0].curve = 0;
    return levels;
  }

  tall(levels) {
    return levels.reduce((sum, { above, height, curve }) => sum + above + height + curve, 2 * MARGIN_PX);
  }

  wide(pitch, air = 0) {
    return tidy(this.nodes, ({ plan }) => (plan ? plan.span + 6 : pitch) + air) + MARGIN_PX;
  }

  fits() {
    this.spent += this.nodes.length;
    this.plan();
    return this.tall(this.levels(this.leastMark)) <= this.height && this.wide(this.leastPitch) <= this.width;
  }

  // Gives these nodes more detail, in the first of the rooms with which the tree still fits.
  promote(nodes, detail, rooms = detail === "card" ? CARD_ROOMS : [NAME_ROOM]) {
    const before = this.looks;
    const rising = nodes.filter((node) => DETAILS.indexOf(before.get(node)?.[0]) < DETAILS.indexOf(detail));
    for (const room of rooms) {
      this.looks = new Map([...before, ...rising.map((node) => [node, [detail, room]])]);
      if (this.fits()) return true;
    }
    this.looks = before;
    return false;
  }

  // What was chosen for the same shape of tree is kept while it fits, which is quicker and steadier than choosing again.
  resume(choice) {
    this.start(choice);
    return this.fits();
  }

  inCards() {
    this.start({ cuts: false });
    return this.area > 70 * 90 && this.promote(this.nodes, "card");
  }

  // Whether every node can have all its words. Only then does any become a card.
  inWords() {
    const { nodes, near } = this;
    if (this.inCards()) return true;
    if (this.counts || this.area < 30 * 55 || !this.promote(nodes, "word", [NAME_ROOM, 130, 56])) return false;
    this.promote(near, "card") || this.promote(near.slice(0, 1), "card");
    this.promote(nodes, "name", [NAME_ROOM, 56]);
    for (let depth = 0; depth < this.depth && this.spent < LAYOUT_BUDGET; depth++) {
      if (!this.promote(nodes.filter((node) => node.depth === depth), "card")) break;
    }
    return true;
  }

  // Numbers for the named nodes come first, then words for the focus, for the way to it, and for the nodes with most rows.
  inPart() {
    const { focus, near } = this;
    this.start({ cuts: true });
    const named = [...this.named].filter((node) => node.parent);
    if (!this.promote(named, "number")) for (const node of named) this.promote([node], "number");
    this.promote(near, "name") || this.promote(near, "word") || this.promote(near.slice(0, 1), "name");
    this.promote([this.nodes[0]], "name");
    const family = focus?.asks && this.promote(near, "card");
    if (!family && !focus?.mayBeCut) this.promote(near.slice(0, 1), "card");
    this.promote(named, "name");
    this.spent = 0;
    for (let node = focus?.parent; node && this.spent < LAYOUT_BUDGET / 2; node = node.parent) {
      if (!this.promote([node], "word")) break;
    }
    let waiting = this.nodes.filter((node) => !this.looks.has(node)).sort((a, b) => b.card.share - a.card.share || a.depth - b.depth);
    waiting = waiting.slice(0, (this.width * this.height) / 2000);
    for (let count = Math.ceil(waiting.length / 2); count > 2; count >>= 1) {
      if (this.promote(waiting.slice(0, count), "word")) waiting = waiting.slice(count);
    }
    for (const node of waiting) {
      if (this.spent > LAYOUT_BUDGET) break;
      if (this.looks.has(node.parent)) this.promote([node], "word");
    }
  }

  // Sets each node's plan and place, and gives the size of the whole.
  place() {
    const { width, height } = this;
    this.plan();
    // What room is left goes to the marks, and then to the air between nodes.
    const pitch = largest(this.leastPitch, MARK_PX + 5, (pitch) => this.wide(pitch) <= width);
    const air = pitch < MARK_PX ? 0 : largest(0, 44, (air) => this.wide(pitch, air) <= width);
    const mark = largest(this.leastMark, MARK_PX, (mark) => this.tall(this.levels(mark)) <= height);
    const [levels, wide] = [this.levels(mark), this.wide(pitch, air)];
    const spare = Math.max(0, Math.min((height - this.tall(levels)) / (this.depth - 1 || 1), 26 + Math.min(wide, 1000) / 60));
    let y = MARGIN_PX;
    levels.forEach((level, depth) => {
      level.start = y;
      level.bent = y += level.curve + (depth && spare);
      level.top = y += level.above;
      y += level.height;
    });
    const size = Math.round(2 * Math.min(mark, Math.max(pitch - 1, 5))) / 2;
    const dot = { detail: "mark", width: size, height: size, span: size, above: 0 };
    for (const node of this.nodes) {
      [node.plan, node.level] = [node.plan ?? dot, levels[node.depth]];
      [node.x, node.y] = [node.x + MARGIN_PX / 2, node.level.top];
      node.path = node.parent && edgePath(node);
    }
    const looks = this.nodes.flatMap((node, at) => (this.looks.has(node) ? [[at, this.looks.get(node)]] : []));
    return {
      width: wide,
      height: y + MARGIN_PX,
      allCards: this.nodes.every(({ plan }) => plan.detail === "card"),
      choice: { cuts: this.cuts, looks },
    };
  }
}

// About the largest value from low to high that passes a test.
function largest(low, high, passes) {
  if (passes(high)) return high;
  for (let round = 0; round < 6; round++) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function edgePath({ parent, x, y, plan, level }) {
  const middle = (level.start + level.bent) / 2;
  const points = [parent.x, parent.y + parent.plan.height, level.start, middle, x, level.bent, y - plan.above];
  const [x0, y0, y1, y2, x1, y3, y4] = points.map((value) => value.toFixed(1));
  return `M${x0} ${y0}L${x0} ${y1}C${x0} ${y2} ${x1} ${y2} ${x1} ${y3}L${x1} ${y4}`;
}
