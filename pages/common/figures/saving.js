// <sl-save>: buttons that save the chart around them as SVG or PNG.

const GRAPHICS = "sl-tree, .sl-graphic"; // what is worth saving, besides Plotly's charts
const SAVED_WHOLE = '.sl-panel, .sl-savable, [class*="st-key-sl_savable"]';
const IMAGE_TYPES = { svg: "image/svg+xml", png: "image/png" };

class SaveElement extends HTMLElement {
  connectedCallback() {
    this.replaceChildren(...Object.keys(IMAGE_TYPES).map((format) => this.button(format)));
  }

  button(format) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: `↓ ${format.toUpperCase()}` });
    button.dataset.save = format;
    button.onclick = (event) => {
      event.stopPropagation(); // or the chart under it takes the click too
      saveFile(snapshot(this.closest(SAVED_WHOLE)), `chart.${format}`, IMAGE_TYPES[format]);
    };
    return button;
  }
}

if (!customElements.get("sl-save")) customElements.define("sl-save", SaveElement);
