// What the student has done. The browser's storage keeps it; where that is refused, it lasts as long as the page.

// Courses on one host share their storage, so each has a prefix of its own.
const PREFIX = `splitlab ${location.pathname.replace(/[^/]*$/, "")} ${document.body.dataset.course} `;
const BURST = { changes: 20, ms: 3000 }; // of the address; browsers refuse many more

const ownKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

// From disk, Firefox gives each file a storage of its own. So one hidden frame keeps the true copy for all pages.
const keeper = {
  changes: 0,

  async send(message) {
    if (location.protocol !== "file:") return;
    this.loaded ??= new Promise((resolve) => {
      const frame = Object.assign(document.createElement("iframe"), { src: "splitlab-memory.html", hidden: true });
      frame.onload = () => resolve(frame);
      document.body.append(frame);
    });
    const stamped = { ...message, prefix: PREFIX, changes: this.changes };
    (await this.loaded).contentWindow.postMessage(stamped, "*");
  },

  tell(change) {
    this.changes++;
    this.send(change);
  },

  // Calls back if this page's copy was out of date.
  catchUp(onNews) {
    window.onmessage = async ({ source, data }) => {
      if (source !== (await this.loaded)?.contentWindow) return;
      if (data.changes !== this.changes) return this.send({ wants: "entries" });
      const keys = new Set([...ownKeys(), ...Object.keys(data.entries)]);
      const stale = [...keys].filter((key) => localStorage.getItem(key) !== (data.entries[key] ?? null));
      for (const key of stale) key in data.entries ? localStorage.setItem(key, data.entries[key]) : localStorage.removeItem(key);
      if (stale.length) onNews();
    };
    this.send({ wants: "entries" });
  },
};

const memory = {
  unsaved: new Map(),

  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key));
    } catch {
      return null;
    }
  },

  set(key, value) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      this.unsaved.delete(key);
      keeper.tell({ wants: "set", key, text: JSON.stringify(value) });
    } catch {
      this.unsaved.set(key, value);
    }
  },

  clear() {
    this.unsaved.clear();
    try {
      for (const key of ownKeys()) localStorage.removeItem(key);
      keeper.tell({ wants: "clear" });
    } catch {} // then nothing was stored
  },
};

// Where one is on this page is in its address, so reload and Back return there, and Next opens a stop afresh.
const address = {
  values: new URLSearchParams(location.hash.slice(1)),
  recent: 0,

  get(key) {
    return this.values.get(key);
  },

  set(changes) {
    for (const [key, value] of Object.entries(changes)) value === null ? this.values.delete(key) : this.values.set(key, value);
    clearTimeout(this.later);
    if (String(this.values) === location.hash.slice(1)) return;
    if (this.recent >= BURST.changes) return void (this.later = setTimeout(() => this.set({}), 200));
    this.recent++;
    setTimeout(() => this.recent--, BURST.ms);
    try {
      history.replaceState(null, "", `#${this.values}`);
    } catch {} // a sandboxed frame
  },
};
