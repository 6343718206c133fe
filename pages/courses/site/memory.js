// What the student has done. The browser's storage keeps it; where that is refused, it lasts as long as the page.

// Courses on one host share their storage, so each has a prefix of its own.
const PREFIX = `splitlab ${location.pathname.replace(/[^/]*$/, "")} ${document.body.dataset.course} `;
const BURST = { changes: 20, ms: 3000 }; // of the address; browsers refuse many more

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
    } catch {
      this.unsaved.set(key, value);
    }
  },

  clear() {
    this.unsaved.clear();
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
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
