// The tab's half of tab.py: it writes the address, and keeps a copy of the visit in sessionStorage.

const PARTS = ["session", "screen", "tables", "history", "work", "drafts"];
const MOST_TRIES = 3;

// Also in memory, so that a restart loses nothing even when the storage is full or forbidden.
const copy = {};
let server; // what tab.py last said, and the way to answer
let screen; // the latest from this session, whose address is ours to write
let tries = 0;
let opening; // marks the entries of the browser's history from one link to the next
let isNew; // the address is a link that no visit has followed yet
let moves = 0; // links followed, and presses of Back and Forward

function load(name) {
  try {
    copy[name] = JSON.parse(sessionStorage.getItem(`splitlab.${name}`));
  } catch {
    copy[name] = null;
  }
}

function store(name, value) {
  copy[name] = value;
  try {
    sessionStorage.removeItem(`splitlab.${name}`); // if the new one does not fit, the old must not stand for it
    sessionStorage.setItem(`splitlab.${name}`, JSON.stringify(value));
  } catch {
    // The server will say what is missing.
  }
}

function handOver() {
  server.send("copy", { ...copy, address: { query: location.search.slice(1), opening, is_new: isNew } });
}

function receive() {
  for (const { session, answered, name, value } of globalThis.splitlabParts?.splice(0) ?? []) {
    // Until a new session has taken the copy, what it sends would overwrite the student's work.
    if (session !== server.session || !(answered || session === copy.session)) continue;
    if (session !== copy.session) store("session", session);
    isNew = false;
    if (name === "screen") {
      if (screen?.session === session && screen.order > value.order) continue;
      const retyped = (key) => screen?.session === session && value.retyped[key] !== screen.retyped[key];
      dropDrafts(retyped);
      screen = { ...value, session };
      document.documentElement.lang = value.spoken;
      writeAddress();
    }
    store(name, value);
    if (name === "work") dropDrafts((key) => value[key] === copy.drafts[key]);
  }
}

// ---- History: one navigation is one entry.

function writeAddress() {
  const last = location.pathname.split("/").pop();
  if (screen?.moves !== moves || screen.page !== (server.pages.includes(last) ? last : "")) return;
  const search = screen.query && `?${screen.query}`;
  if (search === location.search && history.state?.opening === opening) return;
  history.replaceState({ opening }, "", location.pathname + search);
}

function watchHistory() {
  isNew = !history.state?.opening;
  opening = history.state?.opening ?? server.opening;
  history.replaceState({ opening }, "");
  let link = null; // the query of one that was clicked, until it has its entry
  const push = history.pushState.bind(history);
  history.pushState = (_state, title, url) => {
    const wanted = new URL(url, location.href);
    if (wanted.pathname === location.pathname && !link) return;
    link = null;
    push({ opening }, title, url);
    writeAddress(); // the new page's address may have come before its entry
  };
  labelInputs((query, byHistory) => {
    if (!query && !byHistory) return { moves };
    const known = byHistory && history.state?.opening;
    link = byHistory ? null : query;
    opening = known || crypto.getRandomValues(new Uint32Array(2)).join("");
    return { moves: ++moves, address: { query, opening, is_new: !known } };
  });
}

// ---- Drafts: text that the server has not had yet.

function dropDrafts(isSpent) {
  const kept = Object.entries(copy.drafts ?? {}).filter(([key]) => !isSpent(key));
  store("drafts", Object.fromEntries(kept));
}

function noteDraft({ target }) {
  const prefix = `st-key-${server.typed}`;
  const box = target.closest?.(`[class*="${prefix}"]`);
  if (!box) return;
  const key = [...box.classList].find((name) => name.startsWith(prefix)).replace("st-key-", "");
  store("drafts", { ...copy.drafts, [key]: target.value });
  tries = 0;
}

function sendStrandedDrafts() {
  const shown = (key) => document.querySelector(`.st-key-${key} :is(input, textarea)`)?.value;
  const stranded = Object.entries(copy.drafts ?? {}).filter(
    ([key, text]) => shown(key) !== text && copy.work?.[key] !== text,
  );
  if (stranded.length && copy.session === server.session && tries++ < MOST_TRIES) {
    server.send("drafts", Object.fromEntries(stranded));
  }
}

export default function ({ data, setTriggerValue }) {
  const starting = !server;
  server = { ...data, send: setTriggerValue };
  if (starting) {
    PARTS.forEach(load);
    watchHistory();
    watchApp({
      // Streamlit would leave the old page on screen, and give the student's next click to an empty visit.
      onConnected: handOver,
      onIdle: () => setTimeout(sendStrandedDrafts, 50),
      onAnyChange: nameLogo,
    });
    nameLogo();
    watchHeight("guide_banner", "--sl-banner", 8);
    watchHeight("size_advice", "--sl-advice", 16);
    watchHeight("notices", "--sl-notices");
    watchDoubleClicks();
    showResults();
    keepTypedOptions('[class*="st-key-case_level_"]');
    watchUndoKeys((...message) => server.send(...message));
    watchOversize(data.mostBytes, () => server.send("oversize", true));
    addEventListener("splitlab-part", receive);
    addEventListener("input", noteDraft, true);
    addEventListener("click", closeSidebarOnPhone, true);
  }
  if (data.ask && data.session !== copy.session) {
    if (copy.screen || data.waiting) {
      handOver();
    } else {
      store("session", data.session); // a new tab, with nothing to bring back
      store("work", {});
    }
  }
  receive();
}
