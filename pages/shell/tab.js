// The tab's half of tab.py: it writes the address, and keeps a copy of the visit in sessionStorage.

const PARTS = ["session", "screen", "tables", "work", "drafts"];
const PHONE = "(max-width: 768px)";
const MOST_TRIES = 3;
const BANNER_GAP = 8; // px

// Also in memory, so that a restart loses nothing even when the storage is full or forbidden.
const copy = {};
let server; // what tab.py last said, and the way to answer
let screen; // the latest from this session, whose address is ours to write
let resume = performance.getEntriesByType("navigation")[0]?.type === "reload";
let tries = 0;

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
  server.send("copy", { ...copy, resume });
}

function receive() {
  for (const { session, answered, name, value } of globalThis.splitlabParts?.splice(0) ?? []) {
    // Until a new session has taken the copy, what it sends would overwrite the student's work.
    if (session !== server.session || !(answered || session === copy.session)) continue;
    if (session !== copy.session) store("session", session);
    resume = true;
    if (name === "screen") {
      if (screen?.session === session && screen.order > value.order) continue;
      const retyped = (key) => screen?.session === session && value.retyped[key] !== screen.retyped[key];
      dropDrafts(retyped);
      screen = { ...value, session };
      writeAddress();
    }
    store(name, value);
    if (name === "work") dropDrafts((key) => value[key] === copy.drafts[key]);
  }
}

// ---- History: one navigation is one entry.

function writeAddress() {
  const last = location.pathname.split("/").pop();
  if (screen?.page !== (server.pages.includes(last) ? last : "")) return;
  const search = screen.query && `?${screen.query}`;
  if (search !== location.search) history.replaceState(history.state, "", location.pathname + search);
}

function watchHistory() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const wanted = new URL(url, location.href);
    const followsLink = window.event?.type === "click" && window.event.target.closest("a[href]");
    if (wanted.pathname !== location.pathname) {
      push(state, title, url);
      writeAddress(); // the new page's address may have come before its entry
    } else if (followsLink && wanted.search) {
      push(state, title, url);
    }
  };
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

// ---- Streamlit's own page.

function watchApp({ app, runState, connectionState, logo }) {
  const root = document.querySelector(app);
  new MutationObserver((changes) => {
    const became = (name, value) =>
      changes.some((change) => change.attributeName === name) && root.getAttribute(name) === value;
    // Streamlit would leave the old page on screen, and give the student's next click to an empty visit.
    if (became(connectionState, "CONNECTED")) handOver();
    if (became(runState, "notRunning")) setTimeout(sendStrandedDrafts, 50);
    nameLogo(logo);
  }).observe(root, { attributeFilter: [runState, connectionState] });
  nameLogo(logo);
}

// A course's text has any length, and a player must leave it room.
function watchBanner() {
  const leaveRoom = (px) => document.documentElement.style.setProperty("--sl-banner", `${px}px`);
  const sizes = new ResizeObserver(() => leaveRoom(banner?.offsetHeight ? banner.offsetHeight + BANNER_GAP : 0));
  const banners = document.getElementsByClassName("st-key-guide_banner");
  let banner;
  const look = () => {
    if (banner === banners[0]) return;
    sizes.disconnect();
    banner = banners[0];
    if (banner) sizes.observe(banner);
    else leaveRoom(0);
  };
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  look();
}

function nameLogo(logo) {
  for (const image of document.querySelectorAll(logo)) image.alt = "SplitLab";
}

function closeSidebarOnPhone({ target }) {
  const { sidebar, closeSidebar } = server.parts;
  if (matchMedia(PHONE).matches && target.closest?.("a[href], .st-key-share button")?.closest(sidebar)) {
    setTimeout(() => document.querySelector(closeSidebar)?.click());
  }
}

// The uploader refuses such a file by itself, with a red chip and no sentence.
function reportOversize({ target, dataTransfer }) {
  const files = target.closest?.(server.parts.uploader) && (dataTransfer ?? target).files;
  if ([...(files || [])].some((file) => file.size > server.mostBytes)) server.send("oversize", true);
}

export default function ({ data, setTriggerValue }) {
  const starting = !server;
  server = { ...data, send: setTriggerValue };
  if (starting) {
    PARTS.forEach(load);
    watchHistory();
    watchApp(data.parts);
    watchBanner();
    addEventListener("splitlab-part", receive);
    addEventListener("input", noteDraft, true);
    addEventListener("click", closeSidebarOnPhone, true);
    for (const type of ["change", "drop"]) addEventListener(type, reportOversize, true);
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
