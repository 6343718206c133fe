// One page of the site: its language, its player or figures, and the ticks in its list of stops.

const { stop } = document.body.dataset;
const DARK = matchMedia("(prefers-color-scheme: dark)");

// Copies from before any script touched them, by language.
const versions = new Map(
  [...document.querySelectorAll("body > :is(.site-page, template)")]
    .map((element) => (element.content?.firstElementChild ?? element).cloneNode(true))
    .map((version) => [version.lang, version]),
);
let page = document.querySelector(".site-page");
let closePlayer = null;

function openPlayer(holder) {
  const [template, scene, parentElement] = holder.children;
  const { start, asks: usual, ...settings } = JSON.parse(holder.dataset.settings);
  const toggle = page.querySelector("[data-asks]");
  const linked = Number.parseInt(address.get("step"));
  const asks = address.get("ask") === null ? usual : address.get("ask") === "true";
  const position = linked >= 0 ? { start: linked, veiled: address.get("question") !== null } : { start, veiled: asks };
  const data = { ...settings, ...position, id: 1, cue: 1, stretch: scene.textContent, asks, height: "var(--player-height)" };
  const show = () => mount({ parentElement, data, setStateValue() {}, setTriggerValue() {} });

  parentElement.replaceChildren(template.content.cloneNode(true));
  const room = () => holder.style.setProperty("--above", `${holder.getBoundingClientRect().top + scrollY}px`);
  room();
  const close = show();
  const root = parentElement.firstElementChild;
  const where = () => ({ step: root.dataset.step, question: root.querySelector("sl-exercise") && "open" });
  const moves = new MutationObserver(() => address.set(where()));
  moves.observe(root, { attributeFilter: ["data-step"] });
  if (toggle) {
    toggle.checked = asks;
    toggle.onchange = () => (address.set({ ask: (data.asks = toggle.checked) }), show());
  }
  addEventListener("resize", room);
  return () => (moves.disconnect(), removeEventListener("resize", room), close());
}

function drawPlots() {
  for (const plot of page.querySelectorAll("[data-figure]")) {
    const { color, fontFamily } = getComputedStyle(plot);
    const { data, layout } = JSON.parse(plot.dataset.figure.replaceAll('"currentColor"', `"${color}"`));
    const font = { color, family: fontFamily, size: 13 };
    Plotly.react(plot, data, { ...layout, font }, { displayModeBar: false, showTips: false, responsive: true });
  }
}

function showPage(language) {
  const opened = [...page.querySelectorAll(".site-folded[open]")].map(({ dataset }) => dataset.name);
  closePlayer?.();
  page.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.purge(plot));
  page.replaceWith((page = document.importNode(versions.get(language), true)));
  [document.documentElement.lang, document.title] = [language, page.dataset.title];
  for (const folded of page.querySelectorAll(".site-folded")) folded.open = opened.includes(folded.dataset.name);
  for (const link of page.querySelectorAll("[data-stop]")) link.lastChild.hidden = !memory.get(`visited ${link.dataset.stop}`);
  for (const note of page.querySelectorAll("[data-finished]")) note.hidden = !memory.get(`visited ${note.dataset.finished}`);
  // The choice of language travels in the links too, in case it cannot be stored.
  if (address.get("lang")) for (const link of page.querySelectorAll("a")) link.hash = `lang=${language}`;
  page.querySelector("[data-no-storage]").hidden = !(memory.unsaved.size && page.querySelector("sl-exercise, [data-asks]"));
  const [holder, sheet] = [".site-player", ".sl-exercises"].map((selector) => page.querySelector(selector));
  closePlayer = holder && openPlayer(holder);
  if (sheet) openSheet(sheet);
  drawPlots();
}

// Back does not undo a choice of language.
function openPage(cameBack) {
  const [linked, stored] = [address.get("lang"), memory.get("language")];
  const wishes = [...(cameBack ? [stored, linked] : [linked, stored]), ...navigator.languages.map((code) => code.slice(0, 2))];
  const language = [...wishes, ...versions.keys()].find((code) => versions.has(code));
  if (linked) address.set({ lang: language });
  if (stop) memory.set(`visited ${stop}`, true);
  showPage(language);
  keeper.catchUp(() => openPage(cameBack));
}

document.addEventListener("click", ({ target }) => {
  const { language, forget } = target.closest("button")?.dataset ?? {};
  if (!target.closest(".site-menu")) page.querySelector(".site-menu")?.removeAttribute("open");
  if (language) {
    memory.set("language", language);
    address.set({ lang: language });
    showPage(language);
    page.querySelector("[data-language]").focus();
  } else if (forget !== undefined) {
    memory.clear();
    target.closest("details").open = false;
    showPage(page.lang);
  }
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && page.querySelector(".site-menu")?.removeAttribute("open"));
addEventListener("pageshow", ({ persisted }) => persisted && openPage(true));
addEventListener("hashchange", () => ((address.values = new URLSearchParams(location.hash.slice(1))), openPage(false)));
DARK.addEventListener("change", () => showPage(page.lang));

customElements.define("sl-exercise", ExerciseElement);
openPage(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
