// Follows the player's script in a notebook: a tab for each scene, whose stretches come from the kernel.

const PATIENCE_MS = 4000;

function element(parent, name, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

// Once a page, whichever view asks first. That one's kernel may be gone, so the others wait only so long.
async function plotlyAddress(ask) {
  if (window.Plotly) return null;
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const shared = window.splitlabPlotly && (await Promise.race([window.splitlabPlotly, patience]));
  if (shared) return shared;
  return (window.splitlabPlotly = ask({ wants: "plotly" }).then(async ({ buffers }) => {
    const script = new Blob(buffers).stream().pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "text/javascript;charset=utf-8" };
    return URL.createObjectURL(await new Response(script, { headers }).blob());
  }));
}

export class Cell {
  constructor(parent, ask, opening, signal) {
    Object.assign(this, { ask, opening, signal });
    this.root = element(parent, "div", { className: "sl-view", lang: opening.lang, tabIndex: -1 });
    // The view replaces its picture, but not the same picture in a copy of the notebook.
    const picture = `.${opening.still}:not(.jp-OutputArea:not(:has(.sl-view)) *)`;
    element(this.root, "style", { textContent: `${opening.style} ${picture} { display: none; }` });
    // In the head, since a shadow root can declare no font.
    window.splitlabFont ??= element(document.head, "style", { textContent: opening.font });
    const bar = element(this.root, "div", { className: "sl-tabs" });
    element(this.root, "div", { className: "sl-view-note", textContent: opening.notes.join(" ") });
    this.tabs = opening.tabs.map((tab, index) => {
      const button = element(bar, "button", { type: "button", textContent: tab.title, onclick: () => this.open(index, true) });
      const section = element(this.root, "section", { innerHTML: opening.html });
      const note = element(section, "div", { className: "sl-view-note" });
      return { ...tab, index, button, section, note, cue: 0 };
    });
    for (const tab of this.tabs) if (tab.picker) tab.options.length ? this.addList(bar, tab) : this.addPicker(bar, tab);
    element(bar, "span", { className: "sl-view-hint sl-mouse", textContent: opening.hint });
    this.status = element(bar, "span", { role: "status" });
    this.keepKeys();
    const themes = new MutationObserver(() => this.showAll()); // a chart has the theme's colours drawn in
    themes.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
    signal.addEventListener("abort", () => (themes.disconnect(), this.tabs.forEach((tab) => tab.close?.())));
    this.open(this.tabs.find(({ field }) => field && field === opening.opens)?.index ?? 0);
    plotlyAddress(ask).then((address) => ((this.plotly = address), this.showAll()));
  }

  // It counts from 1, as the scenes do. What is no choice is put back.
  addPicker(bar, tab) {
    tab.label = element(bar, "label", { textContent: tab.picker });
    tab.box = element(tab.label, "input", { type: "number", min: 1, max: tab.choices, value: tab.choice + 1 });
    tab.label.append(`/ ${tab.choices}`);
    tab.box.onchange = () => this.choose(tab, Math.max(0, Math.min(tab.choices, Math.round(tab.box.valueAsNumber) || tab.choice + 1) - 1));
    tab.box.onkeyup = (event) => event.key === "Enter" && this.focus();
  }

  addList(bar, tab) {
    tab.label = element(bar, "label", { textContent: tab.picker });
    const list = element(tab.label, "select", { onchange: () => this.choose(tab, list.selectedIndex) });
    for (const name of tab.options) element(list, "option", { textContent: name });
  }

  choose(tab, choice, step = null) {
    if (tab.box) tab.box.value = choice + 1;
    if (choice === tab.choice && tab.stretch) return;
    tab.choice = choice;
    this.fetch(tab, step);
  }

  // A click on a row stays at its step; one on a tree leads to that tree's tab.
  act(from, action) {
    const tab = [from, ...this.tabs].find(({ field }) => field in action);
    if (!tab) return;
    this.choose(tab, action[tab.field], tab === from ? action.step : null);
    this.open(tab.index, true);
  }

  // To Jupyter a bare key is a command: 0 twice restarts the kernel, and here it fits the tree. Saving and running still pass.
  keepKeys() {
    this.root.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter"))) event.stopPropagation();
    });
    this.root.addEventListener("focus", () => this.focus());
    // A step can remove the node that has the focus, which then falls to the page.
    let inUse = false;
    const notice = (event) => (inUse = this.root.contains(event.target));
    for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, notice, { signal: this.signal, capture: true });
    const regain = () => inUse && document.activeElement === document.body && this.focus();
    new MutationObserver(regain).observe(this.root, { childList: true, subtree: true });
  }

  focus() {
    this.root.querySelector("section:not([hidden]) .sl-player").focus({ preventScroll: true });
  }

  open(chosen, focus) {
    for (const { index, button, section, label } of this.tabs) {
      [button.ariaPressed, section.hidden] = [index === chosen, index !== chosen];
      if (label) label.hidden = section.hidden;
    }
    const tab = this.tabs[chosen];
    if (focus) this.focus();
    if (tab.stretch) this.show(tab);
    else this.fetch(tab, null);
  }

  // With no step, the one at which the scene starts.
  async fetch(tab, step) {
    const { choice } = tab;
    if (tab.asked === `${choice} ${step}`) return;
    tab.asked = `${choice} ${step}`;
    const late = setTimeout(() => (this.status.textContent = this.opening.waiting), PATIENCE_MS);
    const { stretch, start, note, error } = await this.ask({ wants: "stretch", tab: tab.index, choice, step });
    clearTimeout(late);
    this.status.textContent = error ?? "";
    if (error || choice !== tab.choice) return;
    if (tab.shown !== choice) Object.assign(tab, { start, shown: choice, cue: tab.cue + 1 });
    [tab.stretch, tab.note.textContent] = [stretch, note];
    this.show(tab);
  }

  showAll() {
    for (const tab of this.tabs) if (tab.stretch) this.show(tab);
  }

  show(tab) {
    if (this.signal.aborted) return;
    const { cue, start, stretch } = tab;
    tab.close = mount({
      parentElement: tab.section,
      data: { id: cue, cue, start, stretch, labels: this.opening.labels, height: "var(--sl-cell)", plotly: this.plotly, guest: true },
      setStateValue: (_name, { wanted }) => wanted !== null && tab.shown === tab.choice && this.fetch(tab, wanted),
      setTriggerValue: (_name, action) => this.act(tab, action),
    });
  }
}
