// Shows frames that Python prepared, so that a step costs no request. It knows nothing about trees.
// docs/architecture.md lists the attributes through which a frame's HTML talks to it.

const PAUSE_MS = 400;
const RETRY_MS = 10000; // asking again stops the work on a stretch that is on its way
const PLAY_MS = 2200;
const LOOK_AHEAD = 6;
const DOUBLE_CLICK = { ms: 500, px: 24 };
const TYPING = "input:not([type=radio], [type=checkbox], [type=file]), textarea, select, [contenteditable]";
const OWNS_ARROWS = `${TYPING}, [type=radio], [role=slider], [role=radio], [role=tab], [role=option], [role=menuitem], canvas`;

let byTab = false; // how the focus got where it is; it outlives any one player
let touched = null; // what was last clicked or typed in

class Player {
  constructor(parent, host) {
    this.host = host;
    this.root = parent.querySelector(".sl-player");
    this.part = (name) => this.root.querySelector(`[data-part=${name}]`);
    this.stage = new Stage(this.part("stage"), (action) => this.send(action));
    this.frames = new Map();
    this.waiting = []; // moves that need a frame which is still on its way
    this.step = 0;
    this.listeners = new AbortController();
    this.listen();
  }

  // A stretch of a scene arrives. A new id replaces the frames; a new cue moves the position.
  // Without `asks`, frames' questions are passed over. A `guest` shares its page with others who want the keys.
  // One that `keeps` its place finds it again under the same cue, and tells a new server where that is.
  receive({ id, cue, start, veiled, stretch, labels, height, plotly, asks = true, guest = false, keeps = false }) {
    Object.assign(this, { asks, guest, keeps });
    if (id !== this.id) Object.assign(this, { id, asked: null, reported: start, stretches: new Set(), frames: new Map() });
    if (!this.stretches.has(stretch)) {
      const { frames, first, assets, ...scene } = JSON.parse(stretch);
      this.stretches.add(stretch);
      this.scene = scene;
      frames.forEach((frame, offset) => this.frames.set(first + offset, { ...frame, assets }));
      this.label(labels);
    }
    if (cue !== this.cue) {
      const place = (keeps && keptPlaces().get(cue)) || { step: start, veiled, typed: null };
      Object.assign(this, { cue, step: place.step, veiled: place.veiled, reported: start, asked: null, waiting: [] });
      this.stage.retype(place.typed);
    }
    this.root.style.setProperty("--height", height);
    this.stage.loadCharts(plotly, labels.noCharts);
    this.go(this.step, this.veiled);
    while (this.waiting.length && this.frame) this.waiting.shift()();
  }

  get frame() {
    return this.frames.get(this.step);
  }

  get question() {
    return this.asks && this.frame?.question;
  }

  label(labels) {
    this.labels = labels;
    this.stage.saveLabel = labels.save;
    const name = (element, text) => (element.title = element.ariaLabel = text);
    this.root.querySelectorAll("[data-do]").forEach((button) => name(button, labels[button.dataset.do]));
    name(this.part("slider"), this.scene.slider);
    this.part("slider").max = this.scene.length - 1;
    const skips = this.scene.skips.map(({ text, title }, index) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: text, title });
      button.dataset.skip = index;
      return button;
    });
    if (this.part("skips").textContent !== skips.map((button) => button.textContent).join("")) {
      this.part("skips").replaceChildren(...skips);
    }
    this.showPlaying();
  }

  go(step, veiled = false) {
    this.step = Math.max(0, Math.min(this.scene.length - 1, step));
    this.veiled = veiled;
    this.keep();
    this.part("slider").value = this.step;
    this.root.ariaBusy = !this.frame;
    this.repaint();
    const ahead = [0, 1, LOOK_AHEAD, -2].map((offset) => Math.max(0, Math.min(this.scene.length - 1, this.step + offset)));
    const lacking = ahead.find((wanted) => !this.frames.has(wanted));
    const underWay = this.asked != null && !this.frames.has(this.asked);
    clearTimeout(this.pause);
    if (lacking !== undefined && !underWay) this.report((this.asked = lacking));
    else this.pause = setTimeout(() => this.report(lacking), underWay ? RETRY_MS : PAUSE_MS);
  }

  keep() {
    if (this.keeps) keepPlace(this.cue, { step: this.step, veiled: this.veiled, typed: this.stage.typed });
  }

  report(wanted) {
    if (wanted === undefined && this.step === this.reported) return;
    this.reported = this.step;
    this.asked = wanted ?? null;
    this.host.report({ cue: this.cue, step: this.step, wanted: this.asked, at: Date.now() });
  }

  send(action) {
    this.report();
    this.host.send({ ...action, step: this.step });
  }

  // Moves wait their turn behind one that needs a missing frame, so none is lost or reordered.
  move(change, needsFrame = false) {
    if (this.waiting.length || (needsFrame && !this.frame)) this.waiting.push(change);
    else change();
  }

  next() {
    const asking = () => this.veiled && this.question;
    this.move(() => (asking() ? this.go(this.step) : this.go(this.step + 1, this.step < this.scene.length - 1)));
  }

  back() {
    this.move(() => this.go(this.step - 1));
  }

  skip(index, forwards) {
    this.move(() => this.go(this.frame.skips[index]?.[forwards ? 1 : 0] ?? this.step, forwards), true);
  }

  jump(step) {
    this.waiting = [];
    this.go(step);
  }

  play(on = !this.timer) {
    clearInterval(this.timer);
    const tick = () => {
      if (this.frame) this.next();
      if (this.step === this.scene.length - 1 || this.question) this.play(false);
    };
    this.timer = on ? setInterval(tick, PLAY_MS) : null;
    if (on) this.step === this.scene.length - 1 ? this.jump(0) : tick();
    this.showPlaying();
  }

  showPlaying() {
    const button = this.root.querySelector("[data-do=play]");
    button.textContent = button.title = button.ariaLabel = this.labels[this.timer ? "pause" : "play"];
  }

  get presenting() {
    return this.root.classList.contains("sl-presenting");
  }

  present() {
    const on = this.root.classList.toggle("sl-presenting");
    if (on) this.root.requestFullscreen?.().catch(() => {}); // if refused, it still fills the window
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  // At once, but no more than once a screen refresh, so that quick presses do not queue up behind their drawings.
  repaint() {
    this.stale = Boolean(this.painting);
    if (this.stale) return;
    this.paint();
    this.painting = requestAnimationFrame(() => {
      this.painting = null;
      if (this.stale) this.repaint();
    });
  }

  paint() {
    if (!this.frame) return;
    const frame = (this.veiled && this.question) || this.frame;
    if (this.part("sentence").textContent !== frame.sentence) this.part("sentence").textContent = frame.sentence;
    this.part("place").textContent = this.part("place").title = this.part("slider").ariaValueText = frame.place;
    this.stage.show(frame, this.frame.assets, this.step);
    this.root.dataset.step = this.step;
  }

  // On a phone the controls come into view before their subject does. Using them brings it up, with its sentence.
  showSubject() {
    const [controls, sentence] = [this.root.querySelector(".sl-controls"), this.part("sentence")];
    if (getComputedStyle(controls).position !== "sticky" || !this.stage.frame) return;
    const subject = this.stage.panels.get(this.stage.frame.subject.at(-1)).box;
    const hidden = subject.getBoundingClientRect().bottom - controls.getBoundingClientRect().top;
    const spare = sentence.getBoundingClientRect().top - parseFloat(getComputedStyle(sentence).scrollMarginTop);
    if (hidden <= 0 || spare <= 0) return;
    if (hidden < spare) subject.scrollIntoView({ block: "end" });
    else sentence.scrollIntoView({ block: "start" });
  }

  listen() {
    const on = (target, type, handler, capture = false) =>
      target.addEventListener(type, handler, { signal: this.listeners.signal, capture });
    const commands = {
      first: () => this.jump(0),
      back: () => this.back(),
      play: () => this.play(),
      next: () => this.next(),
      last: () => this.jump(this.scene.length - 1),
      present: () => this.present(),
    };
    const activate = ({ dataset }, backwards) => {
      if (dataset.do !== "play") this.play(false);
      if (dataset.do) commands[dataset.do]();
      else if (dataset.skip) this.skip(dataset.skip, !backwards);
      else if (dataset.goto) this.jump(Number(dataset.goto));
      else this.send(JSON.parse(dataset.send));
    };
    const controls = "[data-do], [data-skip], [data-goto], [data-send]:not(form)";
    on(this.root, "click", (event) => {
      const control = event.target.closest(controls);
      if (this.strays(event)) event.preventDefault();
      else if (control) activate(control, event.shiftKey);
    });
    for (const type of ["click", "input"]) {
      on(this.root.querySelector(".sl-controls"), type, () => requestAnimationFrame(() => this.showSubject()));
    }
    on(this.root, "input", () => this.keep());
    on(this.root, "submit", (event) => {
      event.preventDefault();
      this.send({ ...JSON.parse(event.target.dataset.send), ...Object.fromEntries(new FormData(event.target)) });
    });
    on(this.part("slider"), "input", (event) => (this.play(false), this.jump(Number(event.target.value))));
    on(this.root, "pointerdown", (event) => {
      this.dragging = event.target.closest(":has(> [data-drag])") !== null;
      if (this.dragging) this.root.setPointerCapture(event.pointerId);
    });
    on(this.root, "pointercancel", () => (this.dragging = false));
    for (const type of ["pointermove", "pointerup"]) {
      on(this.root, type, (event) => {
        const under = this.dragging && document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-drag]");
        if (type === "pointerup") this.dragging = false;
        if (under && Number(under.dataset.drag) !== this.step) this.jump(Number(under.dataset.drag));
      });
    }
    on(document, "fullscreenchange", () => document.fullscreenElement || this.root.classList.remove("sl-presenting"));
    on(document, "pointerdown", (event) => {
      [byTab, touched] = [false, event.target];
      if (!this.root.contains(event.target)) this.report(); // a link may be about to take this page away
    }, true);
    on(document, "input", (event) => (touched = event.target), true);
    on(window, "keydown", (event) => this.key(event, commands, activate), true);
  }

  // Whether this is the second half of a double click, and a new control has taken the place of the first one's.
  strays({ target, detail, timeStamp, x, y }) {
    const control = detail && target.closest("[data-part=stage] :is(button, [data-goto], [data-send]:not(form))");
    if (!control) return false;
    const last = this.clicked;
    const soon = last && timeStamp - last.timeStamp < DOUBLE_CLICK.ms && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.px;
    if (soon && control !== last.control) return true;
    this.clicked = { control, timeStamp, x, y };
    return false;
  }

  // A player that is alone on its page has the keys; of several, or as a guest, only in focus.
  get hasKeys() {
    const shown = [...document.querySelectorAll(".sl-player")].filter((root) => root.offsetWidth);
    return shown.includes(this.root) && ((shown.length === 1 && !this.guest) || this.root.contains(document.activeElement));
  }

  // A control that was clicked gives the arrows up; one that was reached with Tab, or is being typed in, keeps them.
  key(event, commands, activate) {
    if (event.key === "Tab") byTab = true;
    if (event.ctrlKey || event.metaKey || event.altKey || !this.hasKeys) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if ([" ", "Enter"].includes(event.key) && target.matches(".sl-player [role=button]")) {
      event.preventDefault();
      return activate(target, false);
    }
    if (event.key.startsWith("Arrow") && target.closest("[data-pans]") && byTab) return;
    const keys = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last" };
    if (this.presenting) keys.Escape = "present";
    if (this.presenting && !(byTab && target.matches("button:not([data-do=present]), summary"))) keys[" "] = "next";
    const command = keys[event.key];
    if (!command || target.closest("[aria-expanded=true][role=combobox], [role=dialog]")) return;
    // A number box may have the focus only because its + or − was clicked.
    const typing = target.matches("[type=number]") ? target === touched : target.matches(TYPING) && !target.matches("[role=combobox], [type=range]");
    const keeps = typing || target.matches("canvas") || (byTab && target.matches(OWNS_ARROWS));
    if (keeps && !/^Page|^Escape/.test(event.key) && target !== this.part("slider")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!byTab && !this.root.contains(target)) target.blur();
    this.play(false);
    if (event.shiftKey && ["next", "back"].includes(command)) this.skip(this.scene.skips.length - 1, command === "next");
    else commands[command]();
  }

  close() {
    this.listeners.abort();
    clearInterval(this.timer);
    clearTimeout(this.pause);
    cancelAnimationFrame(this.painting);
    this.stage.close();
  }
}

const players = new WeakMap();

export default function mount({ parentElement, data, setStateValue, setTriggerValue }) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement, {}));
  const player = players.get(parentElement);
  player.host = {
    report: (position) => setStateValue("position", position),
    send: (action) => setTriggerValue("action", action),
  };
  player.receive(data);
  return () => {
    player.close();
    players.delete(parentElement);
  };
}
