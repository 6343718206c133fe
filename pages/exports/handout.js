// Follows the player's script in an exported page: a tab for each scene, and no Python to report to.

const tabs = [...document.querySelectorAll("body > header button")];
const sections = [...document.querySelectorAll("main > section")];
const mounted = new Set();

function openTab(chosen) {
  tabs.forEach((tab, index) => (tab.ariaPressed = index === chosen));
  sections.forEach((section, index) => (section.hidden = index !== chosen));
  const parentElement = sections[chosen];
  if (mounted.has(parentElement)) return;
  mounted.add(parentElement);
  const data = JSON.parse(parentElement.querySelector("script").textContent);
  const above = parentElement.querySelector(".sl-player").offsetTop;
  data.height = `calc(100dvh - ${above}px - 2rem)`;
  mount({ parentElement, data, setStateValue() {}, setTriggerValue() {} });
}

tabs.forEach((tab, index) => tab.addEventListener("click", () => openTab(index)));
openTab(0);
