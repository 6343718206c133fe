// What the whole page does about keys, double clicks, popovers, the banner and a phone's sidebar.

const PHONE = "(max-width: 768px)";

// A text area has an Undo of its own, and so has a box while it is being typed in.
function watchUndoKeys(send) {
  let typedIn = null;
  addEventListener("input", (event) => (typedIn = event.inputType ? event.target : null), true);
  addEventListener("focusout", () => (typedIn = null), true);
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (key === "enter") typedIn = null;
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.target === typedIn || event.target.localName === "textarea") return;
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    send(key === "y" || event.shiftKey ? "redo" : "undo", true);
  }, true);
}

// The second half of a double click follows no link again, and presses no button that has come in the first one's place.
function watchDoubleClicks() {
  let first = {};
  addEventListener("click", (event) => {
    const control = event.target.closest?.("a[href], button");
    if (event.detail <= 1) first = { control, text: control?.textContent };
    if (event.detail <= 1 || !control || control.closest(".sl-player")) return; // a player has its own rule
    if (control.href || control !== first.control || control.textContent !== first.text) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
}

// What a button does must be seen: a popover gets out of the way, and a player that is far above comes into view.
function showResults() {
  const { main, openPopover, popoverButton, popoverText } = STREAMLIT;
  const close = () => setTimeout(() => document.querySelector(openPopover)?.click());
  addEventListener("click", ({ target }) => {
    if (target.closest?.(popoverButton)) close();
    if (target.closest?.('[class*="st-key-to_player_"] button')) document.querySelector(main).scrollTo(0, 0);
  }, true);
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && target.matches?.(popoverText)) close();
  }, true);
}

// A course's text or a notice has any length, and the page must leave it room. `gap` is in pixels.
function watchHeight(key, property, gap = 0) {
  const leaveRoom = (px) => document.documentElement.style.setProperty(property, `${px}px`);
  const sizes = new ResizeObserver(() => leaveRoom(watched?.offsetHeight ? watched.offsetHeight + gap : 0));
  const found = document.getElementsByClassName(`st-key-${key}`);
  let watched;
  const look = () => {
    if (watched === found[0]) return;
    sizes.disconnect();
    watched = found[0];
    if (watched) sizes.observe(watched);
    else leaveRoom(0);
  };
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  look();
}

function nameLogo() {
  for (const image of document.querySelectorAll(STREAMLIT.logo)) image.alt = "SplitLab";
}

function closeSidebarOnPhone({ target }) {
  const { sidebar, closeSidebar } = STREAMLIT;
  if (matchMedia(PHONE).matches && target.closest?.("a[href], .st-key-share button")?.closest(sidebar)) {
    setTimeout(() => document.querySelector(closeSidebar)?.click());
  }
}

// The uploader refuses such a file by itself, with a red chip and no sentence.
function watchOversize(mostBytes, report) {
  const look = ({ target, dataTransfer }) => {
    const files = target.closest?.(STREAMLIT.uploader) && (dataTransfer ?? target).files;
    if ([...(files || [])].some((file) => file.size > mostBytes)) report();
  };
  for (const type of ["change", "drop"]) addEventListener(type, look, true);
}
