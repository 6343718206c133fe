// A button that fetches a file from the app and saves it.

const LONGEST_SIDE = 16000; // pixels, and in all: what a canvas can hold in every browser
const MOST_PIXELS = 16e6;

async function drawn(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const zoom = Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * zoom, height: height * zoom });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function save({ address, name, type }) {
  // The route answers under any path, so this holds whatever prefix a proxy adds or strips.
  const response = await fetch(`${location.pathname.replace(/\/$/, "")}/${address}`);
  if (!response.ok) throw new Error(response.statusText);
  const content = await response.blob();
  const href = URL.createObjectURL(type === "image/png" ? await drawn(content) : new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export default function ({ parentElement, data }) {
  const [button, label, failure] = parentElement.querySelectorAll("button, span, [role=alert]");
  [label.textContent, failure.textContent] = [data.label, data.failure];
  // Busy and not disabled, which would take the focus away, and with it a dialog's Esc.
  button.onclick = async () => {
    if (button.ariaBusy === "true") return;
    [button.ariaBusy, failure.hidden] = ["true", true];
    await save(data).catch(() => (failure.hidden = false));
    button.ariaBusy = "false";
  };
}
