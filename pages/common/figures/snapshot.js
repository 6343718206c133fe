// A part of the page as an SVG file: what is on screen, in black on white.
// It has only SVG's own shapes and attributes, which slide and drawing programs understand.

const SNAPSHOT_MARGIN = 6;
const SNAPSHOT_FONTS = "'Source Sans 3', 'Source Sans Pro', Arial, Helvetica, 'Liberation Sans', sans-serif";
const NOT_SAVED = "sl-save, .sl-zoom, .sl-floating, .sl-mouse, .sl-touch, .hoverlayer, .draglayer, button:has(> svg), style, title";
const INHERITED_LOOKS = ["fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray",
  "stroke-linejoin", "paint-order", "font-size", "font-weight", "font-style", "text-anchor", "dominant-baseline", "visibility"];
const BOX_SIDES = { Top: [0, 0, 1, 0], Right: [1, 0, 1, 1], Bottom: [0, 1, 1, 1], Left: [0, 0, 0, 1] };

function svgPart(name, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) if (value != null) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

// color-mix() computes to a notation that only browsers read.
function portable(value) {
  const mixed = value.match(/^color\(srgb (\S+) (\S+) ([^ )]+)(?: \/ (.+))?\)$/);
  if (!mixed) return value === "rgba(0, 0, 0, 0)" ? "none" : value;
  const channels = mixed.slice(1, 4).map((share) => Math.round(255 * share)).join(", ");
  return mixed[4] ? `rgba(${channels}, ${mixed[4]})` : `rgb(${channels})`;
}

function isGrey(colour) {
  const channels = (colour.match(/\d+/g) ?? []).slice(0, 3).map(Number);
  return channels.length === 3 && Math.max(...channels) - Math.min(...channels) < 40;
}

// Each word where it stands, since SVG wraps no text. A word that is broken over lines goes letter by letter.
function* wordsOf(text, style) {
  const range = document.createRange();
  const look = { fill: portable(style.color), "font-size": style.fontSize, "font-weight": style.fontWeight };
  function* placed(pattern, words, start) {
    for (const { 0: word, index } of words.matchAll(pattern)) {
      range.setStart(text, start + index);
      range.setEnd(text, start + index + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      const place = { x, y: y + height / 2 + 0.35 * parseFloat(style.fontSize), textLength: width, lengthAdjust: "spacingAndGlyphs" };
      if (range.getClientRects().length > 1 && [...word].length > 1) yield* placed(/./gu, word, index);
      else yield svgPart("text", { ...place, ...look }, [word]);
    }
  }
  yield* placed(/\S+/g, text.data, 0);
}

// The background and the borders of a box of HTML.
function* paintOf({ x, y, width, height }, style) {
  const radius = style.borderTopLeftRadius;
  const rx = parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1) || null;
  const frame = { x, y, width, height, rx };
  const pen = (part) => ({
    stroke: portable(style[`${part}Color`]),
    "stroke-width": parseFloat(style[`${part}Width`]),
    "stroke-dasharray": style[`${part}Style`] === "solid" ? null : "4 3",
  });
  const fill = portable(style.backgroundColor);
  if (fill !== "none") yield svgPart("rect", { ...frame, fill, style: style.clipPath === "none" ? null : `clip-path: ${style.clipPath}` });
  const bordered = Object.keys(BOX_SIDES).filter((side) => parseFloat(style[`border${side}Width`]));
  if (style.outlineStyle === "solid") yield svgPart("rect", { ...frame, fill: "none", ...pen("outline") });
  if (bordered.length === 4) return yield svgPart("rect", { ...frame, fill: "none", ...pen("borderTop") });
  for (const side of bordered) {
    const [x1, y1, x2, y2] = BOX_SIDES[side].map((share, at) => (at % 2 ? y + share * height : x + share * width));
    yield svgPart("line", { x1, y1, x2, y2, ...pen(`border${side}`) });
  }
}

// With its style written into it. Plotly's colours do not follow the theme, so its `ink` is made black here.
function svgCopy(element, inherited, ink) {
  const style = getComputedStyle(element);
  if (element.matches(NOT_SAVED) || style.display === "none") return "";
  const copy = element.cloneNode();
  for (const name of copy.getAttributeNames()) if (/^(class|style|tabindex|role|data-.*|aria-.*)$/.test(name)) copy.removeAttribute(name);
  const looks = Object.fromEntries(INHERITED_LOOKS.map((name) => [name, portable(style.getPropertyValue(name))]));
  const isLettering = ink && element.closest("text:not(.bartext-inside)") && isGrey(looks.fill);
  if (isLettering) Object.assign(looks, { fill: "black", "fill-opacity": "1" });
  for (const name of ["fill", "stroke"]) if (looks[name] === ink) looks[name] = "black";
  for (const [name, value] of Object.entries(looks)) {
    if (value !== inherited[name] || copy.hasAttribute(name)) copy.setAttribute(name, value);
  }
  if (style.opacity !== "1" && !isLettering) copy.setAttribute("opacity", style.opacity);
  if (element.localName === "svg") copy.setAttribute("overflow", style.overflow === "visible" ? "visible" : "hidden");
  if (element.style.transform) copy.setAttribute("transform", style.transform);
  if (element.style.d) copy.setAttribute("d", style.d.slice('path("'.length, -'")'.length));
  if (element.style.clipPath) copy.style.clipPath = element.style.clipPath;
  if (style.vectorEffect !== "none") {
    const { a, b } = element.getScreenCTM(); // a stroke that is not scaled would stay thin in print
    copy.setAttribute("stroke-width", parseFloat(style.strokeWidth) / Math.hypot(a, b));
  }
  if (element.localName === "text" && !element.querySelector("[x], [y]")) {
    copy.setAttribute("textLength", element.getComputedTextLength()); // the app's font may be missing
    copy.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  for (const child of element.childNodes) copy.append(child instanceof Element ? svgCopy(child, looks, ink) : child.textContent);
  return copy;
}

function shapesOf(element, inks) {
  const style = getComputedStyle(element);
  if (element.matches(NOT_SAVED) || style.display === "none" || style.opacity === "0") return [];
  const box = element.getBoundingClientRect();
  const { x, y, width, height } = box;
  if (element instanceof SVGElement) {
    const copy = svgCopy(element, {}, inks.get(element.closest(".js-plotly-plot")));
    for (const [name, value] of Object.entries({ x, y, width, height })) copy.setAttribute(name, value);
    return [copy];
  }
  const shapes = [...paintOf(box, style)];
  for (const child of element.childNodes) {
    if (child instanceof Element) shapes.push(...shapesOf(child, inks));
    else if (child instanceof Text && style.visibility === "visible") shapes.push(...wordsOf(child, style));
  }
  const after = getComputedStyle(element, "::after");
  if (after.content === '""' && after.position === "absolute") {
    const [left, top, width, height] = [after.left, after.top, after.width, after.height].map(parseFloat);
    shapes.push(...paintOf({ x: x + element.clientLeft + left, y: y + element.clientTop + top, width, height }, after));
  }
  const seen = style.opacity === "1" ? shapes : [svgPart("g", { opacity: style.opacity }, shapes)];
  return style.overflow === "visible" ? seen : [svgPart("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, seen)];
}

function snapshot(element) {
  const plots = [...element.querySelectorAll(".js-plotly-plot")];
  const inks = new Map(plots.map((plot) => [plot, getComputedStyle(plot).color]));
  const themed = element.closest(".sl-player, .sl-figure") ?? element;
  themed.classList.add("sl-on-paper");
  try {
    for (const motion of element.getAnimations({ subtree: true })) if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x - SNAPSHOT_MARGIN, box.y - SNAPSHOT_MARGIN];
    const [width, height] = [box.width, box.height].map((side) => Math.ceil(side) + 2 * SNAPSHOT_MARGIN);
    const shapes = [svgPart("rect", { x, y, width, height, fill: "white" }), ...shapesOf(element, inks)];
    const frame = { width, height, viewBox: `${x} ${y} ${width} ${height}`, "font-family": SNAPSHOT_FONTS };
    return new XMLSerializer().serializeToString(svgPart("svg", frame, shapes)).replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
  } finally {
    themed.classList.remove("sl-on-paper");
  }
}
