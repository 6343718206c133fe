// Handing a file to the user, and turning an SVG into a PNG.

const PNG_SCALE = 3; // pixels in the file for each of the SVG's
const LONGEST_SIDE = 16000; // pixels, and in all: what a canvas can hold in every browser
const MOST_PIXELS = 16e6;

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const zoom = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * zoom, height: height * zoom });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// For a PNG, the content is an SVG.
async function saveFile(content, name, type) {
  const href = URL.createObjectURL(type === "image/png" ? await asPng(content) : new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
