// The browser's half of internals.py: all that reaches into Streamlit's own page. Check it when its bound is raised.

const STREAMLIT = {
  app: '[data-testid="stApp"]',
  runState: "data-test-script-state",
  connectionState: "data-test-connection-state",
  sidebar: '[data-testid="stSidebar"]',
  closeSidebar: '[data-testid="stSidebarCollapseButton"] button',
  uploader: '[data-testid="stFileUploader"]',
  main: '[data-testid="stMain"]',
  openPopover: '[data-testid="stPopoverButton"][aria-expanded="true"]',
  popoverButton: '[data-testid="stPopoverBody"] :is([data-testid="stButton"], [data-testid="stFormSubmitButton"]) button',
  popoverText: '[data-testid="stPopoverBody"] [data-testid="stForm"] textarea',
  logo: "img.stLogo",
};

// A select box forgets what was typed into it, unless Enter follows. Leaving one of `boxes` counts as Enter.
function keepTypedOptions(boxes) {
  let typedIn;
  const enter = ({ target }) => {
    if (target !== typedIn || !target.value) return;
    typedIn = undefined;
    target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", code: "Enter", bubbles: true }));
  };
  addEventListener("input", ({ target }) => (typedIn = target.closest?.(boxes) && target), true);
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") enter(event);
    else if (event.key === "Enter" || event.key === "Escape") typedIn = undefined;
  }, true);
  addEventListener("pointerdown", ({ target }) => {
    if (target.closest?.("[role=listbox]")) typedIn = undefined;
    else if (typedIn && !target.closest?.(boxes)?.contains(typedIn)) enter({ target: typedIn });
  }, true);
}

function streamlitApp() {
  const root = document.querySelector(STREAMLIT.app);
  let fiber = root[Object.keys(root).find((key) => key.startsWith("__reactFiber"))];
  while (!fiber.stateNode?.widgetMgr) fiber = fiber.return;
  return fiber.stateNode;
}

// Streamlit sends every widget's value and the address with each input, however out of date they are.
// So each input gets a label that says what the user did: the widgets touched, and whatever `describe` adds.
// That is told the query of a link, or of an entry reached by Back or Forward.
function labelInputs(describe) {
  const app = streamlitApp();
  const widgets = app.widgetMgr;
  const touched = new WeakSet(); // values that came from the user, and were not sent yet
  const create = widgets.createWidgetState.bind(widgets);
  widgets.createWidgetState = (widget, source) => {
    const value = create(widget, source);
    if (source.fromUser) touched.add(value);
    return value;
  };
  const send = app.sendRerunBackMsg;
  const sendLabelled = (values, ...rest) => {
    const [, , , query, , byHistory] = rest;
    if (values && app.isServerConnected()) {
      const ids = values.widgets.filter((value) => touched.delete(value)).map(({ id }) => id);
      values.widgets.push({ id: "label", jsonValue: JSON.stringify({ touched: ids, ...describe(query, byHistory) }) });
    }
    send(values, ...rest);
  };
  app.sendRerunBackMsg = widgets.props.sendRerunBackMsg = sendLabelled;
}

function watchApp({ onConnected, onIdle, onAnyChange }) {
  const { app, runState, connectionState } = STREAMLIT;
  const root = document.querySelector(app);
  let missedHistory = false; // Back or Forward, while there was no server to tell
  addEventListener("popstate", () => (missedHistory = !streamlitApp().isServerConnected()));
  new MutationObserver((changes) => {
    const became = (name, value) =>
      changes.some((change) => change.attributeName === name) && root.getAttribute(name) === value;
    if (became(connectionState, "CONNECTED")) {
      if (missedHistory) streamlitApp().onHistoryChange();
      missedHistory = false;
      onConnected();
    }
    if (became(runState, "notRunning")) onIdle();
    onAnyChange();
  }).observe(root, { attributeFilter: [runState, connectionState] });
}
