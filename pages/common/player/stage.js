// The player's panels: each holds HTML or a Plotly chart, and is redrawn only when its content changes.

const TYPE_SIZES = [1.15, 1, 0.9, 0.8];
const SMALLEST_PX = 13;
const CURSOR = "position:absolute;width:18px;height:18px;margin:-9px;border:2px solid;border-radius:50%;pointer-events:none";
const STARTS_AFRESH = "form, input, button, [data-send], [role=button], [style], [role=alert], [role=status]"; // controls, and what may animate

const overflows = (html) => html.scrollHeight > html.clientHeight + 1 || html.scrollWidth > html.clientWidth + 1;

// Plotly sets an axis title larger than the rest, and cuts it off in a low chart. A letter is about half an em wide.
function withTitleInView(layout) {
  const { yaxis, height, margin, font } = layout;
  if (!yaxis?.title?.text) return layout;
  const fitting = Math.floor((height - margin.b) / (0.5 * yaxis.title.text.length));
  const size = Math.max(SMALLEST_PX, Math.min(Math.round(1.2 * font.size), fitting));
  return { ...layout, yaxis: { ...yaxis, title: { ...yaxis.title, font: { size } } } };
}

// Whatever two frames share stays in the page, and needs no new layout. A custom element keeps its state too.
function patch(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, at) => {
    const twin = before[at];
    if (!twin) return old.append(node);
    if (twin.nodeName !== node.nodeName || node.matches?.(STARTS_AFRESH)) return twin.replaceWith(node);
    if (!node.attributes) return twin.nodeValue === node.nodeValue || (twin.nodeValue = node.nodeValue);
    for (const { name, value } of node.attributes) if (twin.getAttribute(name) !== value) twin.setAttribute(name, value);
    if (node.localName.includes("-")) return;
    for (const name of twin.getAttributeNames()) if (!node.hasAttribute(name)) twin.removeAttribute(name);
    patch(twin, node);
  });
  for (const left of before.slice(after.length)) left.remove();
}

class Stage {
  constructor(element, send) {
    this.element = element;
    this.send = send;
    this.panels = new Map();
    this.resizes = new ResizeObserver(() => this.redraw());
    this.resizes.observe(element);
    this.refit = () => this.redraw();
    document.fonts.addEventListener("loadingdone", this.refit); // formulas are taller in the math font
    element.onpointermove = (event) => this.light(this.keysAt(event));
    element.addEventListener("focusin", (event) => this.light(this.keysAt(event)));
    element.onpointerleave = () => this.light(null);
    element.oninput = () => (this.typed = { step: this.step, texts: this.textBoxes.map((box) => box.value) });
    element.onclick = (event) => this.clickChart(event);
  }

  get textBoxes() {
    return [...this.element.querySelectorAll(".sl-form input")];
  }

  // After a reload the step may be on screen before its text comes back, so it is written again.
  retype(typed) {
    this.typed = typed;
    if (typed) for (const panel of this.panels.values()) panel.drawn = null;
  }

  // The address is relative to the one that the page was loaded from, which alone shows a proxy's prefix.
  loadCharts(url, apology) {
    if (window.Plotly || this.loading || !url) return;
    this.loading = document.querySelector("script[data-plotly]") ?? document.head.appendChild(document.createElement("script"));
    const ended = (failure) => {
      if (failure) this.loading.remove(); // the next message tries again
      [this.loading, this.failure] = [null, failure];
      this.redraw();
    };
    this.loading.addEventListener("load", () => ended(window.Plotly ? null : apology));
    this.loading.addEventListener("error", () => ended(apology));
    const page = performance.getEntriesByType("navigation")[0]?.name ?? location;
    if (!this.loading.src) [this.loading.dataset.plotly, this.loading.src] = ["", new URL(url, page)];
  }

  redraw() {
    for (const panel of this.panels.values()) panel.drawn = null;
    if (this.frame) this.show(this.frame, this.assets, this.step);
  }

  show(frame, assets, step) {
    const before = this.frame && frame !== this.frame ? places(this.element) : null;
    if (step !== this.step) this.hovered = null;
    Object.assign(this, { frame, assets, step });
    this.element.style.setProperty("--grid", assets[frame.grid]);
    this.element.style.setProperty("--subjects", frame.subject.length);
    for (const [name, panel] of this.panels) panel.box.hidden = !(name in frame.panels);
    const shown = [...new Set([...frame.subject, ...Object.keys(frame.panels)])].map((name, order) => {
      const panel = this.panel(name);
      panel.box.style.order = order;
      panel.box.classList.toggle("sl-subject", frame.subject.includes(name));
      return Object.assign(panel, { content: frame.panels[name] });
    });
    for (const panel of shown) this.writeAround(panel);
    const written = shown.filter((panel) => !panel.content.chart && this.write(panel));
    // A step that is drawn again, in another language or size, keeps what was typed into it.
    if (written.length && this.typed?.step === step) {
      this.textBoxes.forEach((box, at) => (box.value = this.typed.texts[at] ?? box.value));
    }
    this.fit(written.map((panel) => panel.html));
    for (const panel of shown) if (panel.content.chart) this.plot(panel);
    for (const { content, html, saving } of shown) saving.hidden = !content.chart && !html.querySelector(GRAPHICS);
    this.markLit();
    if (before) glide(this.element, before);
  }

  panel(name) {
    if (!this.panels.has(name)) {
      const box = this.element.appendChild(document.createElement("div"));
      box.className = "sl-panel";
      box.style.setProperty("--area", name);
      box.dataset.panel = name;
      box.innerHTML = '<div class="sl-title"></div><div class="sl-html"></div><div class="sl-chart" role="img"></div><div class="sl-note"></div><sl-save></sl-save>';
      const [title, html, chart, note, saving] = box.children;
      const cursor = document.createElement("div");
      cursor.style.cssText = CURSOR;
      cursor.dataset.move = `${name} cursor`;
      this.panels.set(name, { box, title, html, chart, note, saving, cursor, written: {} });
    }
    return this.panels.get(name);
  }

  writeAround(panel) {
    for (const part of ["title", "note"]) {
      const markup = this.assets[panel.content[part]];
      if (markup !== panel.written[part]) panel[part].innerHTML = panel.written[part] = markup;
    }
    panel.chart.hidden = !panel.content.chart;
    panel.saving.title = this.saveLabel;
    panel.html.hidden = !!panel.content.chart;
  }

  write(panel) {
    const { html } = panel;
    const markup = panel.content.html.map((piece) => this.assets[piece]).join("");
    if (markup === panel.drawn) return;
    const focused = html.contains(document.activeElement) && document.activeElement;
    patch(html, Object.assign(document.createElement("template"), { innerHTML: (panel.drawn = markup) }).content);
    if (focused && !focused.isConnected) {
      const heir = html.querySelector(`[data-goto="${focused.dataset.goto}"]`) ?? html.closest(".sl-player");
      heir.focus({ preventScroll: true });
    }
    return true;
  }

  // Long arithmetic is set smaller before it is left to scroll, and then its result is what shows.
  // The panels try each size together, since every measurement after a change lays the page out again.
  fit(boxes) {
    for (const html of boxes) html.removeAttribute("tabindex");
    for (const size of TYPE_SIZES) {
      for (const html of boxes) html.style.fontSize = `clamp(${SMALLEST_PX}px, ${size}em, var(--largest-type))`;
      boxes = boxes.filter(overflows);
    }
    for (const html of boxes) this.fold(html);
  }

  fold(html) {
    for (const fold of html.querySelectorAll("details[data-fold]")) if (overflows(html)) fold.open = false;
    if (!overflows(html)) return;
    html.setAttribute("tabindex", 0);
    const result = [...html.querySelectorAll(".sl-decides, [data-reveal]")].at(-1);
    html.scrollTop = 0;
    if (result) html.scrollTop = result.getBoundingClientRect().bottom - html.getBoundingClientRect().bottom + 4;
  }

  // A shape may hold rectangles, each [x0, x1, y0, y1, key, first step, step after its last].
  rectangles(panel) {
    return panel.content.chart.shapes.flatMap((shape) => this.current(this.assets[shape].rectangles ?? []));
  }

  current(rectangles) {
    return rectangles.filter(([, , , , , from, until]) => from <= this.step && this.step < until);
  }

  get lit() {
    return this.hovered ?? this.frame.lit;
  }

  plot(panel) {
    const { chart } = panel.content;
    panel.chart.ariaLabel = this.failure ?? this.assets[chart.alt];
    if (this.failure || panel.failed) panel.chart.textContent = (panel.failed = this.failure) ?? "";
    if (!window.Plotly) return;
    const style = getComputedStyle(panel.chart);
    const outline = (boxes) => boxes.map(([x0, x1, y0, y1]) => `M${x0},${y0}H${x1}V${y1}H${x0}Z`).join("");
    const given = chart.shapes.map((ref) => this.assets[ref]);
    const shapes = given.filter(({ cursor }) => !cursor).map(({ rectangles, lights, ...shape }) => {
      if (!rectangles && !lights) return shape;
      const isLit = ([, , , , key]) => this.lit && this.lit[0] <= key && key < this.lit[1];
      const path = outline(lights ? this.rectangles(panel).filter(isLit) : this.current(rectangles));
      return { ...shape, type: "path", path: path || "M0,0Z", visible: path !== "" };
    });
    const size = { width: panel.chart.clientWidth, height: panel.chart.clientHeight };
    const font = { color: style.color, family: style.fontFamily, size: Math.max(SMALLEST_PX, 0.8 * parseFloat(style.fontSize)) };
    const layout = JSON.stringify(withTitleInView({ ...this.assets[chart.layout], shapes, font, ...size })).replaceAll('"currentColor"', `"${style.color}"`);
    const traces = chart.traces.map((trace) => this.assets[trace]);
    const same = panel.drawn === layout && traces.length === panel.traces.length && traces.every((t, i) => t === panel.traces[i]);
    panel.chart.style.cursor = chart.click ? "crosshair" : "";
    if (!same) this.replot(panel, traces, layout, shapes);
    this.moveCursor(panel, given.find(({ cursor }) => cursor));
  }

  replot(panel, traces, layout, shapes) {
    [panel.drawn, panel.traces] = [layout, traces];
    Plotly.react(panel.chart, traces.map((trace) => ({ ...trace })), JSON.parse(layout), { displayModeBar: false, showTips: false });
    for (const path of panel.chart.querySelectorAll(".shapelayer path[data-index]")) {
      const { name } = shapes[path.dataset.index];
      if (name) path.dataset.move = `${panel.box.dataset.panel} shape ${name}`;
    }
  }

  // A shape with a `cursor` is a ring at that [x, y]. With `curtain`, the points to its right are hidden.
  // Plotly takes no part, since even its cheapest redrawing is a third of a key press.
  moveCursor({ chart, cursor }, shape) {
    const { xaxis, yaxis } = chart._fullLayout;
    const [x, y] = shape ? [xaxis.d2p(shape.cursor[0]), yaxis.d2p(shape.cursor[1])] : [];
    if (shape) Object.assign(chart.appendChild(cursor).style, { left: `${xaxis._offset + x}px`, top: `${yaxis._offset + y}px` });
    else cursor.remove();
    for (const [layer, left] of [[".scatterlayer", 0], [".nsewdrag", xaxis?._offset]]) {
      chart.querySelector(layer)?.style.setProperty("clip-path", shape?.curtain ? `path("M0 0H${left + x + 4}V9999H0Z") view-box` : "");
    }
  }

  // The chart under the pointer, and the pointer's place on its axes.
  pointAt(event) {
    const panel = [...this.panels.values()].find(({ box, chart }) => {
      const { left, right, top, bottom } = chart.getBoundingClientRect();
      return !box.hidden && left < event.clientX && event.clientX < right && top < event.clientY && event.clientY < bottom;
    });
    const { xaxis, yaxis } = panel?.chart._fullLayout ?? {};
    if (!xaxis) return null;
    const { left, top } = panel.chart.getBoundingClientRect();
    const [x, y] = [event.clientX - left - xaxis._offset, event.clientY - top - yaxis._offset];
    return x < 0 || y < 0 || x > xaxis._length || y > yaxis._length ? null : { panel, x: xaxis.p2d(x), y: yaxis.p2d(y) };
  }

  clickChart(event) {
    const { panel, x, y } = this.pointAt(event) ?? {};
    if (panel?.content.chart.click) this.send({ ...panel.content.chart.click, x, y });
  }

  keysAt(event) {
    const marked = event.target.closest("[data-keys]");
    if (marked) return JSON.parse(marked.dataset.keys);
    const { panel, x, y } = this.pointAt(event) ?? {};
    const inside = ([x0, x1, y0, y1]) => x0 <= x && x <= x1 && (y0 === y1 || (y0 <= y && y <= y1));
    const key = panel && this.rectangles(panel).find(inside)?.[4];
    return key == null || key < 0 ? null : [key, key + 1];
  }

  light(keys) {
    if (String(keys) === String(this.hovered ?? null) || !this.frame) return;
    this.hovered = keys;
    this.show(this.frame, this.assets, this.step);
  }

  // Ranges nest, so the last to start among those that hold the hovered keys is the closest.
  markLit() {
    const spans = [...(this.hovered ? this.element.querySelectorAll("[data-keys]") : [])].map((mark) => [...JSON.parse(mark.dataset.keys), mark]);
    const holding = spans.filter(([low, high]) => low <= this.hovered[0] && this.hovered[1] <= high);
    const [before, now] = [this.element.querySelector(".sl-lit"), holding.sort((a, b) => a[0] - b[0]).at(-1)?.[2]];
    for (const [mark, event] of [[before, "sl-unlit"], [now, "sl-lit"]]) {
      mark?.classList.toggle("sl-lit", event === "sl-lit");
      mark?.dispatchEvent(new Event(event, { bubbles: true }));
    }
  }

  close() {
    this.resizes.disconnect();
    document.fonts.removeEventListener("loadingdone", this.refit);
    for (const { chart } of this.panels.values()) window.Plotly?.purge(chart);
  }
}
