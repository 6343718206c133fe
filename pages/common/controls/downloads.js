// A button that fetches a file from the app and saves it.

const LONGEST_SIDE = 16000; // pixels, and in all: what a canvas can hold in every browser
const MOST_PIXELS = 16e6;
const POLL_MS = 400;
const REFUSED = 422; // the answer says why

async function drawn(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const zoom = Math.min(3, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * zoom, height: height * zoom });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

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
  const content = await response.blob();
  const href = URL.createObjectURL(type === "image/png" ? await drawn(content) : new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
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
