// The card that floats beside a node which has no room for its own.

// Shows the card of the node that is pointed at, or else that of a focus which has no room for its own.
function showFloatingCard(tree, node) {
  const lacks = (node) => node && (node.plan.detail !== "card" || node.drawn.group.textContent.includes("…"));
  const shown = lacks(node) ? node : ["mark", "number"].includes(tree.lit?.plan.detail) && tree.lit;
  const card = shown && tree.painter.floating(shown, Math.min(260, tree.width / tree.type - 30));
  const place = card && beside(tree, shown, card.width * tree.type, card.height * tree.type, shown !== node);
  tree.floating.innerHTML = place ? card.markup : "";
  if (place) tree.floating.setAttribute("transform", `translate(${place.x} ${place.y})scale(${tree.type})`);
}

// The place for a floating card that is nearest to its node, and clear of it or, if asked, of the whole tree.
function beside(tree, node, width, height, clearOfAll) {
  const boxes = (clearOfAll ? tree.nodes : [node]).map(({ x, y, plan, parent, level }) => {
    const [half, from] = [plan.span / 2 + 6, clearOfAll && parent ? parent.x : x];
    const top = clearOfAll ? level.start : y - plan.above;
    return [tree.onScreen({ x: Math.min(x - half, from), y: top - 4 }), tree.onScreen({ x: Math.max(x + half, from), y: y + plan.height + 6 })];
  });
  const [centre, places] = [tree.onScreen(node), []];
  const step = Math.max(12, tree.width / 40);
  for (let x = 1; x + width < tree.width; x += step) {
    for (let y = 1; y === 1 || y + height < tree.clientHeight; y += step) {
      places.push({ x, y, distance: Math.hypot(x + width / 2 - centre.x, y + height / 2 - centre.y) });
    }
  }
  places.sort((a, b) => a.distance - b.distance);
  const isClear = ({ x, y }) => !boxes.some(([low, high]) => x < high.x && low.x < x + width && y < high.y && low.y < y + height);
  return places.find((place) => (place.y > 30 || !clearOfAll) && isClear(place)) ?? (clearOfAll ? null : places[0]);
}
