// <sl-tree>: draws the tree that tree.py describes in its attributes, and moves from one description to the next.
// Zooming lays the tree out for a larger room, so that marks turn back into names and cards.

const CARD_FIELDS = ["number", "parent", "name", "condition", "answer", "feature", "prediction", "tint", "code", "share", "facts", "classes"];
const MOST_ANIMATED = 400;
const MOST_MAGNIFIED = 1.4; // a small tree in a large panel
const TREE_MOTION = { duration: 420, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

const readCard = (values) => Object.fromEntries([...CARD_FIELDS.map((name, at) => [name, values[at]]), ["plans", {}]]);
const svgElement = (parent, name) => parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));

// Only those that have changed, since most of a large tree stays as it was.
function setAttributes(element, attributes) {
  element.written ??= {};
  for (const name in attributes) {
    const value = attributes[name] ?? null;
    if (value === (element.written[name] ?? null)) continue;
    element.written[name] = value;
    value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
  }
}

class TreeElement extends HTMLElement {
  static observedAttributes = ["setting", "subject", "cards", "spans", "links", "states", "marked"].map((name) => `data-${name}`);

  given = {};
  drawn = new Map(); // by parent and branch, so that a candidate's children become the real ones
  zoom = 1;
  pan = { x: 0, y: 0 };

  attributeChangedCallback(name, before, now) {
    if (now === before || now === null) return;
    this.given[name.slice(5)] = name === "data-cards" ? JSON.parse(now).map(readCard) : JSON.parse(now);
    if (name === "data-setting") this.painter = null;
    if (name === "data-cards") this.shape = null;
    if (name === "data-subject") {
      this.zoom = 1;
      this.classList.remove("sl-zoomed");
    }
    if (!this.changed) queueMicrotask(() => this.update());
    this.changed = true;
  }

  connectedCallback() {
    if (!this.canvas) {
      this.innerHTML = '<svg role="group"><g class="sl-world"><g></g><g></g></g><g class="sl-floating" aria-hidden="true"></g></svg><div class="sl-zoom" data-pans></div>';
      [this.canvas, this.buttons] = this.children;
      [this.world, this.floating] = this.canvas.children;
      [this.edges, this.groups] = this.world.children;
      this.tabIndex = -1;
      this.classList.add("sl-tree"); // Markdown would drop it from the tag
      control(this);
    }
    this.remeasure = () => ((this.painter = null), this.update());
    document.fonts.addEventListener("loadingdone", this.remeasure);
    this.resizes = new ResizeObserver(() => this.room() !== this.laidOutFor && requestAnimationFrame(() => this.update()));
    this.resizes.observe(this);
  }

  disconnectedCallback() {
    this.resizes.disconnect();
    document.fonts.removeEventListener("loadingdone", this.remeasure);
  }

  // In a panel the tree fills its room; anywhere else it is as tall as it needs, up to a limit.
  room() {
    const { position, fontSize } = getComputedStyle(this);
    this.fills = position === "absolute";
    this.type = Math.max(1, parseFloat(fontSize) / 17);
    [this.width, this.height] = [this.clientWidth, this.fills ? this.clientHeight : Math.max(this.given.setting.height, 300)];
    return [this.width, this.height, this.type].join();
  }

  update() {
    const moves = this.changed && this.laidOutFor === this.room();
    this.changed = false;
    if (!this.isConnected || !this.clientWidth) return;
    const { setting, cards } = this.given;
    if (!this.painter) {
      this.painter = new CardPainter(getComputedStyle(this).fontFamily, setting);
      this.shape = null;
      for (const card of cards) card.plans = {};
      this.buttons.innerHTML = zoomButtons(setting.words);
      this.canvas.ariaLabel = setting.words.tree;
    }
    const left = this.lit?.card.number;
    this.read();
    this.draw(moves && this.nodes.length <= MOST_ANIMATED && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    if (this.lit && this.lit.card.number !== left) this.follow(this.lit, left);
    this.point(null, true);
  }

  read() {
    const { cards, states, spans, links, marked } = this.given;
    const [byNumber, trail, doomed] = [new Map(), new Set(marked.trail), new Set(marked.doomed)];
    const add = (card, state, more) => {
      const parent = byNumber.get(card.parent);
      const node = { card, state, parent, children: [], depth: parent ? parent.depth + 1 : 0, ...more };
      node.key = `${card.parent}/${parent?.children.push(node)}`;
      [node.trail, node.cut] = [trail.has(card.number), doomed.has(card.number) && "sf".includes(state)];
      node.doomed = state !== "g" && (parent?.cut || parent?.doomed);
      if (card.number >= 0) byNumber.set(card.number, node);
      return node;
    };
    const asked = marked.asks ? (marked.tried.length ? -1 : marked.focus) : null;
    const shown = (card) => (card.number === asked ? { ...card, facts: card.facts.slice(1), plans: {} } : card);
    this.nodes = cards.map((card, at) => add(shown(card), states[at], { keys: `[${spans[at]}]`, link: links[at] }));
    this.nodes.push(...marked.tried.map((values) => add(shown(readCard(values)), "t")));
    this.lit = byNumber.get(marked.focus);
    if (marked.tried.length) this.lit.asks = this.nodes.at(-1).card.feature;
  }

  draw(moves) {
    this.laidOutFor = this.room();
    const { still } = this.given.setting;
    const arrangement = new Arrangement(this.nodes, this.painter, still);
    // Once every node is a card, zooming only magnifies.
    const roomy = Math.min(this.zoom, this.cardsAt ?? Infinity);
    const room = [this.width, this.height].map((side) => (side * roomy) / this.type);
    const shape = [room, this.nodes.length, still || [this.given.states, this.given.marked.focus, this.lit?.asks]].join();
    const { width, height, allCards, looks } = arrangement.arrange(...room, this.lit, shape === this.shape && this.looks);
    [this.shape, this.looks] = [shape, looks];
    this.cardsAt = allCards && this.zoom >= roomy ? roomy : null;
    const spare = allCards && this.fills && roomy === 1 ? Math.min(this.width / width, this.height / height) / this.type : 1;
    this.scale = (this.type * this.zoom * Math.min(spare, MOST_MAGNIFIED)) / roomy;
    this.extent = { x: width * this.scale, y: height * this.scale };
    if (this.zoom === 1) this.style.setProperty("--natural", `${Math.ceil(this.extent.y)}px`);
    this.classList.toggle("sl-moving", moves);
    const before = this.drawn;
    this.drawn = new Map();
    this.thickest = Math.min(12, 3 + this.width / 80);
    for (const node of this.nodes) this.drawNode(node, before.get(node.key), moves);
    for (const [key, { group, edge }] of before) if (!this.drawn.has(key)) [group, edge].forEach((part) => part && this.drop(part, moves));
    this.panBy(0, 0, moves);
    const [root, half] = [this.onScreen(this.nodes[0]).x, (this.nodes[0].plan.width * this.scale) / 2];
    this.buttons.classList.toggle("sl-left", root > this.width / 2 + 1 && this.zoom === 1);
    this.buttons.classList.toggle("sl-stacked", Math.max(root, this.width - root) - half < ZOOM_ROW_PX && this.zoom === 1);
    this.buttons.style.display = this.nodes.length === 1 && this.zoom === 1 ? "none" : ""; // they would cover a lone root
  }

  drawNode(node, old, moves) {
    const { card, state, plan, parent, level } = node;
    const drawn = (node.drawn = old ?? { group: svgElement(this.groups, "g"), edge: parent && svgElement(this.edges, "path") });
    const { group, edge } = drawn;
    this.drawn.set(node.key, drawn);
    const flags = `${{ t: " sl-trial", g: " sl-ghost" }[state] ?? ""}${node.doomed ? " sl-doomed" : ""}${node.trail ? " sl-trail" : ""}`;
    const look = [plan.detail === "mark" ? plan.height : plan, card, state, node.cut];
    if (look.some((part, at) => part !== drawn.look?.[at])) {
      [group.innerHTML, drawn.look] = [this.painter.paint(node, plan), look];
      const counts = card.classes.map(([, name, rows]) => `${name}: ${rows}`);
      group.ariaLabel = [card.name, card.condition, this.painter.heading(node), ...card.facts, ...counts].filter(Boolean).join(", ");
    }
    const link = state === "g" ? null : node.link;
    group.node = node;
    setAttributes(group, {
      class: `${state === "g" ? "" : "sl-node"}${flags}${node === this.lit ? " sl-focus" : ""}`,
      style: `transform:translate(${node.x.toFixed(1)}px,${node.y.toFixed(1)}px)`,
      role: link == null ? "img" : "button",
      tabindex: parent ? -1 : 0,
      "data-node": card.number < 0 ? null : card.number,
      "data-keys": state === "g" ? null : node.keys,
      "data-goto": link,
      "data-pans": "",
    });
    const thickness = (1.2 + Math.min(this.thickest, 2 + 0.45 * (level.bent - level.start)) * card.share).toFixed(1);
    if (edge) setAttributes(edge, { class: `sl-edge${flags}`, d: edgePath(node), stroke: card.tint, "stroke-width": thickness });
    if (old || !moves || !parent) return;
    group.animate([{ offset: 0, opacity: 0, transform: `translate(${parent.x}px,${parent.y}px)` }], TREE_MOTION);
    edge.animate([{ offset: 0, opacity: 0 }], TREE_MOTION);
  }

  drop(part, moves) {
    if (!moves) return part.remove();
    setAttributes(part, { "data-node": null, "data-keys": null, "data-goto": null, tabindex: null, "aria-hidden": true });
    part.classList.replace("sl-node", "sl-leaving");
    part.animate([{ opacity: 0 }], { duration: 200 }).onfinish = () => part.remove();
  }

  // The focus stays in view, and a dot runs to it down a trail.
  follow(node, left) {
    if (this.zoom > 1) this.reveal(node);
    if (!node.trail || node.parent?.card.number !== left || !this.classList.contains("sl-moving")) return;
    const dot = svgElement(this.world, "circle");
    setAttributes(dot, { class: "sl-traveller", r: 8, style: `offset-path:path("${edgePath(node)}V${node.y}")` });
    dot.animate({ offsetDistance: ["0%", "100%"] }, { duration: 650, easing: "ease-in-out" }).onfinish = () => dot.remove();
  }

  onScreen({ x, y }) {
    return { x: this.pan.x + x * this.scale, y: this.pan.y + y * this.scale };
  }

  nearest(point, within = Infinity) {
    let found = null;
    for (const node of this.nodes ?? []) {
      const { x, y } = this.onScreen({ x: node.x, y: node.y + node.plan.height / 2 });
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < within) [found, within] = [node, distance];
    }
    return found;
  }

  // The node nearest to the point stays where it is.
  zoomBy(factor, point = this.lit ? this.onScreen(this.lit) : { x: this.width / 2, y: this.clientHeight / 3 }) {
    const anchor = this.nearest(point);
    const before = this.onScreen(anchor);
    this.zoom = Math.max(1, Math.min(this.zoom * factor, 3 * (this.cardsAt ?? Infinity)));
    if (this.zoom < 1.02 && factor < 1) this.zoom = 1;
    if (this.zoom < this.cardsAt) this.cardsAt = null;
    this.classList.toggle("sl-zoomed", this.zoom > 1);
    this.draw(false);
    const after = this.onScreen(anchor);
    this.panBy(before.x - after.x, before.y - after.y);
  }

  panBy(across, down, moves = false) {
    const within = (value, room, extent) => Math.max(Math.min(room / 2 - extent, 0), Math.min(value, Math.max(room / 2, room - extent)));
    const { x, y } = this.extent;
    if (this.zoom === 1) this.pan = { x: (this.width - x) / 2, y: 0 };
    else this.pan = { x: within(this.pan.x + across, this.width, x), y: within(this.pan.y + down, this.clientHeight, y) };
    if (!moves) this.classList.remove("sl-moving");
    this.world.style.transform = `translate(${this.pan.x}px,${this.pan.y}px) scale(${this.scale})`;
    this.point(null, true);
  }

  reveal(node) {
    const { x, y } = this.onScreen(node);
    const outside = x < 40 || x > this.width - 40 || y < 0 || y > this.clientHeight - 60;
    if (outside && this.zoom > 1) this.panBy(this.width / 2 - x, this.clientHeight / 3 - y);
    this.point(node);
  }

  // Shows the card of the node that is pointed at, or else that of a focus which has no room for its own.
  point(node, afresh = false) {
    if (!this.nodes || ((node ?? null) === this.pointed && !afresh)) return;
    this.pointed = node ?? null;
    const lacks = (node) => node && (node.plan.detail !== "card" || node.drawn.group.textContent.includes("…"));
    const shown = lacks(node) ? node : this.lit?.plan.detail === "mark" && this.lit;
    const card = shown && this.painter.floating(shown, Math.min(260, this.width / this.type - 30));
    const place = card && this.beside(shown, card.width * this.type, card.height * this.type, shown !== node);
    this.floating.innerHTML = place ? card.markup : "";
    if (place) this.floating.setAttribute("transform", `translate(${place.x} ${place.y})scale(${this.type})`);
  }

  // The place for a floating card that is nearest to its node, and clear of it or, if asked, of the whole tree.
  beside(node, width, height, clearOfAll) {
    const boxes = (clearOfAll ? this.nodes : [node]).map(({ x, y, plan, parent, level }) => {
      const [half, from] = [plan.span / 2 + 6, clearOfAll && parent ? parent.x : x];
      const top = clearOfAll ? level.start : y - plan.above;
      return [this.onScreen({ x: Math.min(x - half, from), y: top - 4 }), this.onScreen({ x: Math.max(x + half, from), y: y + plan.height + 6 })];
    });
    const [centre, places] = [this.onScreen(node), []];
    const step = Math.max(12, this.width / 40);
    for (let x = 1; x + width < this.width; x += step) {
      for (let y = 1; y === 1 || y + height < this.clientHeight; y += step) {
        places.push({ x, y, distance: Math.hypot(x + width / 2 - centre.x, y + height / 2 - centre.y) });
      }
    }
    places.sort((a, b) => a.distance - b.distance);
    const isClear = ({ x, y }) => !boxes.some(([low, high]) => x < high.x && low.x < x + width && y < high.y && low.y < y + height);
    return places.find((place) => (place.y > 30 || !clearOfAll) && isClear(place)) ?? (clearOfAll ? null : places[0]);
  }
}

if (!customElements.get("sl-tree")) customElements.define("sl-tree", TreeElement);
