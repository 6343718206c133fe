// Moves the elements that share a key from their place in one frame to their place in the next.
// The new frame is complete before anything moves, so nothing ever waits for an animation.

const GLIDE = { duration: 420, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const MOST_MOVED = 300;

const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function keyed(container) {
  const shown = [...container.querySelectorAll("[data-move]")].filter((element) => !element.closest("[hidden]"));
  return wantsMotion() ? shown.slice(0, MOST_MOVED) : [];
}

// Where each element is seen, even in mid-flight.
function places(container) {
  return new Map(keyed(container).map((element) => [element.dataset.move, element.getBoundingClientRect()]));
}

function glide(container, before) {
  const elements = keyed(container);
  for (const element of elements) element.gliding?.cancel();
  // All is measured before anything is moved, so that the page is laid out once.
  const flights = elements.map((element) => flight(element, before.get(element.dataset.move) ?? before.get(element.dataset.from)));
  elements.forEach((element, index) => (element.gliding = flights[index] && element.animate([flights[index]], GLIDE)));
}

function flight(element, from) {
  if (!from) return { offset: 0, opacity: 0 };
  const to = element.getBoundingClientRect();
  const [across, down] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  if (Math.hypot(across, down, from.width - to.width, from.height - to.height) < 1) return null;
  const { a = 1, d = 1 } = element.parentNode.getScreenCTM?.() ?? {}; // an SVG has units of its own
  const start = { offset: 0, translate: `${across / a}px ${down / d}px` };
  if (!element.matches("path, rect, line") || element.hasAttribute("transform")) return start;
  // A bare shape is stretched as well; text would look wrong.
  Object.assign(element.style, { transformBox: "fill-box", transformOrigin: "center" });
  const stretch = (side) => (from[side] > 1 && to[side] > 1 ? from[side] / to[side] : 1);
  return { ...start, scale: `${stretch("width")} ${stretch("height")}` };
}
