// Zooming, panning and pointing at a tree, by mouse, touch and keys.

const ZOOM_STEP = 1.5;
const PAN_PX = 60;
const ZOOM_ROW_PX = 82; // the buttons side by side
const ZOOM_ICONS = { out: "M3 8h10", in: "M3 8h10M8 3v10", fit: "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M6 6h4v4H6z" };

function zoomButtons(words) {
  const button = ([name, icon]) =>
    `<button type="button" data-zoom="${name}" title="${asText(words[name])}" aria-label="${asText(words[name])}">
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="${icon}"/></svg></button>`;
  return Object.entries(ZOOM_ICONS).map(button).join("");
}

function control(tree) {
  const on = (type, handler) => tree.addEventListener(type, handler, { passive: false });
  const zoom = (name, point) => tree.zoomBy({ in: ZOOM_STEP, out: 1 / ZOOM_STEP, fit: 0 }[name], point);
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = tree.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const nodeAt = (event) => event.target.closest("[data-pans]")?.node;
  const pointers = new Map();
  let press = null;

  // The wheel scrolls the page until the tree is clicked or zoomed. A trackpad's pinch arrives with Ctrl.
  on("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && tree.zoom === 1 && !tree.matches(":focus-within")) return;
    if (tree.zoom === 1 && event.deltaY > 0 && !event.ctrlKey) return;
    event.preventDefault();
    tree.zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), pointOf(event));
  });
  on("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    press = { moved: 0, touch: event.pointerType === "touch", shown: tree.pointed };
  });
  on("pointermove", (event) => {
    const [before, now] = [event.buttons && pointers.get(event.pointerId), pointOf(event)];
    if (!before) return event.pointerType === "touch" || tree.point(nodeAt(event) ?? tree.nearest(now, 12));
    pointers.set(event.pointerId, now);
    press.moved += Math.hypot(now.x - before.x, now.y - before.y);
    if (press.moved < 6) return;
    tree.setPointerCapture(event.pointerId);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = ({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
    if (other) tree.zoomBy(apart(now) / apart(before), other);
    else tree.panBy(now.x - before.x, now.y - before.y);
  });
  for (const type of ["pointerup", "pointercancel"]) on(type, (event) => pointers.delete(event.pointerId));
  on("pointerleave", (event) => event.pointerType === "touch" || tree.point(null));
  on("click", (event) => {
    const name = event.target.closest("[data-zoom]")?.dataset.zoom;
    if (name) return zoom(name);
    if (!event.detail || !press) return;
    if (press.moved >= 6) return event.stopPropagation();
    if (!press.touch) return;
    // A finger cannot hover: its first tap shows a node's card, and the second follows its link.
    const node = nodeAt(event) ?? tree.nearest(pointOf(event), 24);
    tree.point(node);
    if (node && node.plan.detail !== "card" && node !== press.shown) event.stopPropagation();
  });
  on("focusin", (event) => event.target.matches(":focus-visible") && nodeAt(event) && tree.reveal(nodeAt(event)));
  on("focusout", () => tree.point(null));
  on("sl-lit", (event) => tree.point(nodeAt(event)));
  on("sl-unlit", () => tree.point(null));
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const name = { "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const node = nodeAt(event);
    if (name) zoom(name, node && tree.onScreen(node));
    else if (way && node && !event.shiftKey) neighbour(tree.nodes, node, way)?.drawn.group.focus({ preventScroll: true });
    else if (way && tree.zoom > 1) tree.panBy(-PAN_PX * way[0], -PAN_PX * way[1]);
    else return event.key === "Escape" && tree.point(null);
    event.preventDefault();
  });
}

// A drag anywhere, or a key that is held down, may be moving a player's slider. The tree settles when it ends.
function watchDrags(tree, listening) {
  const on = (type, handler) => window.addEventListener(type, handler, listening);
  const end = () => {
    tree.dragged = false;
    if (tree.held) tree.refresh();
  };
  on("pointermove", (event) => (event.buttons ? (tree.dragged = true) : tree.dragged && end()));
  on("keydown", (event) => (tree.dragged = event.repeat));
  for (const type of ["pointerup", "pointercancel", "keyup"]) on(type, end);
}

function neighbour(nodes, node, [across, down]) {
  if (down) return down < 0 ? node.parent : node.children[0];
  const level = nodes.filter(({ depth }) => depth === node.depth);
  return level[level.indexOf(node) + across];
}
