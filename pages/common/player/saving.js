// A chart's panel as a file: what is on screen, in black on white, with the title and legend around it.

const PNG_SCALE = 3; // pixels in the file for each on screen

function svgPart(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// Each word where it stands, since SVG wraps no text.
function* wordsOf(html) {
  const texts = document.createTreeWalker(html, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const usual = getComputedStyle(html).color; // a dark theme's would not show on white
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const { color, font } = getComputedStyle(text.parentElement);
    for (const { 0: word, index } of text.data.matchAll(/\S+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      const place = { x, y: y + height / 2, textLength: width, lengthAdjust: "spacingAndGlyphs" };
      const look = { fill: color === usual ? "black" : color, style: `font: ${font}; dominant-baseline: central` };
      yield Object.assign(svgPart("text", { ...place, ...look }), { textContent: word });
    }
  }
}

function* markersOf(html) {
  for (const marker of html.querySelectorAll("svg")) {
    const { x, y, width, height } = marker.getBoundingClientRect();
    const copy = svgPart("svg", { x, y, width, height, viewBox: marker.getAttribute("viewBox") });
    copy.append(...marker.cloneNode(true).children);
    yield copy;
  }
}

function panelSvg({ box, title, note, chart, cursor }) {
  const { x, y, width, height } = box.getBoundingClientRect();
  const plot = chart.getBoundingClientRect();
  const picture = svgPart("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  picture.append(svgPart("rect", { x, y, width, height, fill: "white" }));
  for (const html of [title, note]) picture.append(...wordsOf(html), ...markersOf(html));
  const layers = picture.appendChild(svgPart("g", { transform: `translate(${plot.x} ${plot.y})` }));
  for (const layer of chart.querySelectorAll(".main-svg")) layers.append(layer.cloneNode(true));
  for (const tooltips of layers.querySelectorAll(".hoverlayer")) tooltips.remove();
  for (const line of layers.querySelectorAll("path")) line.style.removeProperty("vector-effect"); // or it stays thin in print
  const ink = getComputedStyle(chart).color;
  if (cursor.isConnected) {
    const ring = cursor.getBoundingClientRect();
    const circle = { cx: ring.x + ring.width / 2, cy: ring.y + ring.height / 2, r: ring.width / 2 - 1 };
    picture.append(svgPart("circle", { ...circle, fill: "none", stroke: ink, "stroke-width": 2 }));
  }
  const text = new XMLSerializer().serializeToString(picture).replaceAll(ink, "rgb(0, 0, 0)");
  return new Blob([text], { type: "image/svg+xml" });
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

async function savePanel(panel, format) {
  const svg = panelSvg(panel);
  const href = URL.createObjectURL(format === "png" ? await asPng(svg) : svg);
  Object.assign(document.createElement("a"), { href, download: `chart.${format}` }).click();
  URL.revokeObjectURL(href);
}

function offerSaving(panel) {
  const buttons = panel.box.appendChild(document.createElement("div"));
  buttons.className = "sl-save";
  for (const format of ["svg", "png"]) {
    const button = buttons.appendChild(document.createElement("button"));
    button.dataset.save = format;
    button.textContent = `↓ ${format.toUpperCase()}`;
    button.onclick = (event) => {
      event.stopPropagation(); // or the chart under it takes the click too
      savePanel(panel, format);
    };
  }
  return buttons;
}
