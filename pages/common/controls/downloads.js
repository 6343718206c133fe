// A button that fetches a file from the app and saves it, with figures/files.js.

const POLL_MS = 400;
const REFUSED = 422; // the answer says why

// The route answers under any path, so this holds whatever prefix a proxy adds or strips.
const ask = (address) => fetch(`${location.pathname.replace(/\/$/, "")}/${address}`);

async function follow(bar, address) {
  while (!bar.hidden) {
    bar.value = (await ask(`${address}?progress`).then((response) => response.json()).catch(() => bar.value)) ?? 0;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function save({ address, name, type }) {
  const response = await ask(address);
  if (!response.ok) throw new Error(response.statusText, { cause: response.status === REFUSED && (await response.text()) });
  await saveFile(await response.blob(), name, type);
}

export default function ({ parentElement, data }) {
  const [button, label, bar, failure] = parentElement.querySelectorAll("button, span, progress, [role=alert]");
  label.textContent = bar.ariaLabel = data.label;
  // Busy and not disabled, which would take the focus away, and with it a dialog's Esc.
  button.onclick = async () => {
    if (button.ariaBusy === "true") return;
    [button.ariaBusy, failure.hidden, bar.hidden] = ["true", true, !data.reports];
    follow(bar, data.address);
    await save(data).catch(({ cause }) => ([failure.textContent, failure.hidden] = [cause || data.failure, false]));
    [button.ariaBusy, bar.hidden] = ["false", true];
  };
}
