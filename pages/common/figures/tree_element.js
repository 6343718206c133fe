// <sl-tree>: draws the tree that tree.py describes in its attributes, and moves from one description to the next.
// It runs from the top down if all its words fit so. If not, a small tree becomes an outline, and a large one's nodes
// shrink to marks. Zooming lays the tree out for a larger room, so that marks turn back into names and cards.

const CARD_FIELDS = ["number", "parent", "name", "condition", "answer", "feature", "prediction", "tint", "code", "share", "facts", "classes"];
const MOST_ANIMATED = 400;
const MOST_NUMBERED = 24; // of the nodes that the text around the tree names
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
    this.refresh();
  }

  refresh() {
    if (!this.changed) queueMicrotask(() => this.update());
    this.changed = true;
  }

  get player() {
    return this.closest(".sl-player");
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
    this.listeners = new AbortController();
    const listening = { signal: this.listeners.signal, capture: true };
    document.fonts.addEventListener("loadingdone", () => ((this.painter = null), this.update()), listening);
    watchDrags(this, listening);
    // A step may name other nodes of the same tree.
    this.steps = new MutationObserver(() => this.nodes && String(this.namedNumbers()) !== String(this.numbers) && this.refresh());
    if (this.player) this.steps.observe(this.player, { attributeFilter: ["data-step"] });
    this.resizes = new ResizeObserver(() => this.room() !== this.laidOutFor && requestAnimationFrame(() => this.update()));
    this.resizes.observe(this);
  }

  disconnectedCallback() {
    this.resizes.disconnect();
    this.steps.disconnect();
    this.listeners.abort();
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
    this.held = setting.still && this.dragged && moves;
    if (!this.held || !this.keepPlaces()) this.layOut();
    this.draw(moves && this.nodes.length <= MOST_ANIMATED && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    if (this.lit && this.lit.card.number !== left) this.follow(this.lit, left);
    this.point(null, true);
  }

  read() {
    const { setting, cards, states, spans, links, marked } = this.given;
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
    for (const node of this.nodes) node.mayBeCut = setting.still && node.children.length > 0;
    this.numbers = this.namedNumbers();
    this.named = new Set([this.lit, ...this.numbers.map((number) => byNumber.get(number))].filter((node) => node && node.state !== "g"));
  }

  // Read from the text on screen, so that no sentence, table or formula has to declare the nodes that it names.
  namedNumbers() {
    const pattern = new RegExp(this.given.setting.words.node.replace(" ", "[ \u00a0]").replace("{number}", "(\\d+)"), "gi");
    const found = (this.player ?? document.body).innerText.matchAll(pattern);
    return [...new Set(Array.from(found, ([, number]) => Number(number)))].slice(0, MOST_NUMBERED);
  }

  keepOnly(test) {
    this.nodes = this.nodes.filter(test);
    for (const node of this.nodes) {
      node.children = node.children.filter(test);
      node.mayBeCut &&= node.children.length > 0;
    }
  }

  // During a drag the nodes stay where they are, and those that are cut become ghosts. False if some node has no place.
  keepPlaces() {
    const twin = ({ key, card }) => {
      const node = this.drawn.get(key)?.group.node;
      return node?.card.number === card.number && node.card.condition === card.condition && node;
    };
    if (!this.nodes.every((node) => node.state === "g" || twin(node))) return false;
    this.keepOnly(twin);
    for (const node of this.nodes) {
      const { plan, x, y, level, path } = twin(node);
      Object.assign(node, { plan, x, y, level, path });
    }
    return true;
  }

  layOut() {
    this.laidOutFor = this.room();
    // Once every node is a card, zooming only magnifies.
    const roomy = Math.min(this.zoom, this.cardsAt ?? Infinity);
    const wishes = { focus: this.lit, named: this.named, counts: this.given.setting.counts };
    const roomAt = (zoom) => [this.width, this.heightFor(this.nodes)].map((side) => (side * zoom) / this.type);
    const arrangement = () => new Arrangement(this.nodes, this.painter, roomAt(roomy), wishes);
    // Ghosts give up their room, unless they cost nothing, or a drag may bring them back to life.
    const haunted = this.nodes.some(({ state }) => state === "g");
    if (haunted && !this.held && !arrangement().inCards()) this.keepOnly(({ state }) => state !== "g");
    const outline = new Outline(this.nodes, this.painter, roomAt(1), wishes, !this.fills);
    const { width, height, allCards, scale = 1 } = this.arrange(arrangement(), outline);
    this.cardsAt = allCards && this.zoom >= roomy ? roomy : null;
    const spare = allCards && this.fills && roomy === 1 ? Math.min(this.width / width, this.height / height) / this.type : 1;
    this.scale = (this.type * scale * this.zoom * Math.min(spare, MOST_MAGNIFIED)) / (this.outlined ? 1 : roomy);
    this.extent = { x: width * this.scale, y: height * this.scale };
    if (this.zoom === 1) this.style.setProperty("--natural", `${Math.ceil(this.extent.y)}px`);
  }

  // Outside a panel, a small tree may be as tall as its outline would be.
  heightFor(nodes) {
    return this.fills || !isSmall(nodes) ? this.height : Math.max(this.height, ROW_PX * nodes.length);
  }

  // The first form that fits. A tree that has become an outline stays one when it is zoomed, and while it
  // grows, as candidate splits come and go.
  arrange(arrangement, outline) {
    const { states, marked, cards } = this.given;
    const subject = [this.laidOutFor, cards[0].facts, cards[0].feature].join();
    const size = states.replaceAll("g", "").length;
    const shape = [subject, this.zoom, this.nodes.length, states, marked.focus, this.lit?.asks, this.numbers].join();
    const stays = this.outlined?.subject === subject && this.outlined.size <= size;
    const choice = shape === this.shape && this.choice;
    let form = arrangement;
    if (stays && outline.choose()) form = outline;
    else if ((choice && arrangement.resume(choice)) || arrangement.inWords()) form = arrangement;
    else if (outline.choose()) form = outline;
    else arrangement.inPart();
    const placed = form.place();
    this.outlined = form === outline ? { subject, size: stays ? this.outlined.size : size } : null;
    [this.shape, this.choice] = [shape, placed.choice];
    return placed;
  }

  draw(moves) {
    this.classList.toggle("sl-moving", moves);
    this.classList.toggle("sl-outline", Boolean(this.outlined));
    this.classList.toggle("sl-in-words", Boolean(this.outlined || !this.choice.cuts) && this.zoom === 1);
    const before = this.drawn;
    this.drawn = new Map();
    this.thickest = Math.min(12, 3 + this.width / 80);
    for (const node of this.nodes) this.drawNode(node, before.get(node.key), moves);
    const fades = moves && before.size <= MOST_ANIMATED;
    for (const [key, { group, edge }] of before) if (!this.drawn.has(key)) [group, edge].forEach((part) => part && this.drop(part, fades));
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
    const look = [plan.detail === "mark" ? plan.height : plan, card, state, node.cut, parent?.cut];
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
    if (edge) setAttributes(edge, { class: `sl-edge${flags}`, d: node.path, stroke: card.tint, "stroke-width": thickness });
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
    setAttributes(dot, { class: "sl-traveller", r: 8, style: `offset-path:path("${node.path}L${node.x} ${node.y}")` });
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
    this.zoom = Math.max(1, Math.min(this.zoom * factor, 3 * (this.outlined ? 1 : (this.cardsAt ?? Infinity))));
    if (this.zoom < 1.02 && factor < 1) this.zoom = 1;
    if (this.zoom < this.cardsAt) this.cardsAt = null;
    this.classList.toggle("sl-zoomed", this.zoom > 1);
    this.layOut();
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

  point(node, afresh = false) {
    if (!this.nodes || ((node ?? null) === this.pointed && !afresh)) return;
    this.pointed = node ?? null;
    showFloatingCard(this, node);
  }
}

if (!customElements.get("sl-tree")) customElements.define("sl-tree", TreeElement);
