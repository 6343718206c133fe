// One node of a tree as SVG, in one of three sizes: a card, a name or a mark. Its top middle is at (0, 0).

const TYPE_PX = 13;
const LINE_PX = 15;
const PADDING_PX = 6;
const MOST_NAMED = 4; // classes on a card, unless it is being pointed at

const asText = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

class CardPainter {
  constructor(family, { colours, markers, muted }) {
    Object.assign(this, { family, colours, markers, muted, widths: new Map() });
    this.ruler = document.createElement("canvas").getContext("2d");
  }

  width(text, weight = 400) {
    const key = weight + text;
    if (!this.widths.has(key)) {
      this.ruler.font = `${weight} ${TYPE_PX}px ${this.family}`;
      this.widths.set(key, this.ruler.measureText(text).width);
    }
    return this.widths.get(key);
  }

  // Cut in the middle, since long names often differ only at the end.
  cut(text, room, weight) {
    const letters = [...text];
    let kept = Math.min(letters.length, Math.ceil((letters.length * room) / (this.width(text, weight) || 1)) + 1);
    while (this.width(text, weight) > room && --kept > 1) {
      const tail = Math.floor(kept / 3);
      text = `${letters.slice(0, kept - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
    }
    return text;
  }

  // A sign stays with its number, and a number is never cut.
  wrap(text, room, most) {
    const lines = [];
    for (const word of text.match(/(?:[≤≥<>=] )?\S+/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length === most || (lines.length && this.width(longer) <= room)) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines.map((line) => (/^[≤≥<>] [-+.e\d]+,?$/.test(line) ? line : this.cut(line, room)));
  }

  colour(code) {
    return code < 0 ? this.muted : this.colours[code % this.colours.length];
  }

  marker(code, fill, x, y, radius) {
    const outline = this.markers[Math.max(code, 0) % this.markers.length];
    return `<path d="${outline}" fill="${fill}" transform="translate(${x} ${y})scale(${radius})"/>`;
  }

  heading({ card, state, asks }) {
    if (asks) return `${asks}?`;
    return { l: `→ ${card.prediction}`, o: "?", t: "?" }[state] ?? (card.feature || `→ ${card.prediction}`);
  }

  // Facts and class counts, flowed into lines no wider than the room.
  lines({ facts, classes }, room, most) {
    const largest = classes.toSorted((a, b) => b[3] - a[3]).slice(0, classes.length > most ? most - 1 : most);
    const counts = classes.filter((part) => largest.includes(part)).map(([code, name, rows]) => {
      return { code, text: `${this.cut(name, room - 12 - this.width(`: ${rows}`))}: ${rows}` };
    });
    if (counts.length < classes.length) counts.push({ text: "…" });
    return [facts.map((text) => ({ text })), counts].flatMap((items) => {
      const lines = [];
      for (const item of items) {
        item.width = this.width(item.text) + (item.code >= 0 ? 12 : 0);
        const line = lines.at(-1);
        if (line && line.width + 10 + item.width <= room) [line.items[line.items.length], line.width] = [item, line.width + 10 + item.width];
        else lines.push({ items: [item], width: item.width });
      }
      return lines;
    });
  }

  // What a node shows, from least to most as a "word", a "name" with its number, a "card" or in "full", and the room
  // that it takes. In a still tree that does not depend on its state. A `lone` node's parent shows no feature.
  plan(node, detail, room, still, lone) {
    const { card } = node;
    const number = detail !== "word" && card.parent >= 0 && card.number >= 0 ? `#${card.number}` : "";
    const taken = number ? this.width(number) + 5 : 0;
    const headings = still ? [card.feature, `→ ${card.prediction}`] : [this.heading(node)];
    const wanted = Math.max(...headings.map((text) => this.width(text, 600)));
    const small = detail === "word" || detail === "name";
    const lines = small ? [] : this.lines(card, room, detail === "full" ? Infinity : MOST_NAMED);
    // A threshold that moves must not make the tree jump about.
    const least = node.state === "t" && detail === "card" ? Math.min(room, 112) : 14;
    const inner = Math.max(least, taken + Math.min(wanted, detail === "full" ? 260 : Math.max(room, 128)), ...lines.map((line) => line.width));
    const width = Math.ceil(inner) + 2 * PADDING_PX;
    const siblings = node.parent?.children.slice(0, 12) ?? [];
    const whole = lone || (!small && [node, ...siblings].every(({ card }) => this.width(card.condition) <= room));
    const label = detail === "full" ? [] : this.wrap(whole ? card.condition : card.answer, Math.max(width, lone ? 150 : room), 3);
    const span = Math.max(width, ...label.map((line) => this.width(line)));
    const height = lines.length ? 32 + LINE_PX * lines.length : 27;
    return { detail, number, taken, lines, label, width, height, span, above: label.length && LINE_PX * label.length + 4 };
  }

  text(words, x, y, css = "") {
    return `<text class="${css}" x="${x}" y="${y}">${asText(words)}</text>`;
  }

  box(node, { number, taken, lines, label, width, height }) {
    const { card, state } = node;
    const [left, inner] = [PADDING_PX - width / 2, width - 2 * PADDING_PX];
    const frame = `x="${-width / 2}" width="${width}" height="${height}" rx="6"`;
    const parts = label.map((line, at) => this.text(line, 0, -5 - LINE_PX * (label.length - 1 - at), "sl-edge-label"));
    parts.push(`<rect class="sl-box" ${frame}/>`);
    if (state === "l") parts.push(`<rect ${frame} fill="${card.tint}" fill-opacity=".2"/>`);
    if (number) parts.push(this.text(number, left, 15, "sl-start sl-badge"));
    parts.push(this.text(this.cut(this.heading(node), inner - taken + 1, 600), taken / 2, 15, "sl-heading"));
    const shares = card.code < 0 ? [[card.tint, 1]] : card.classes.map(([code, , , share]) => [this.colour(code), share]);
    shares.reduce((x, [fill, share]) => {
      parts.push(`<rect x="${x}" y="20" width="${share * inner}" height="${lines.length ? 6 : 3.5}" fill="${fill}"/>`);
      return x + share * inner;
    }, left);
    lines.forEach((line, at) => {
      let [x, y] = [-line.width / 2, 40 + LINE_PX * at];
      for (const { code, text, width } of line.items) {
        if (code >= 0) parts.push(this.marker(code, this.colour(code), x + 4, y - 4.5, 4));
        parts.push(this.text(text, x + (code >= 0 ? 12 : 0), y, "sl-start"));
        x += width + 10;
      }
    });
    return parts.join("");
  }

  // A leaf is its class's marker; any other node is a ring.
  mark({ card, state }, { height }) {
    const radius = Math.max(height / 2, 1.2);
    const halo = `<circle class="sl-halo" cy="${radius}" r="${radius + 3}"/>`;
    if (state === "l") return halo + this.marker(card.code, card.tint, 0, radius, radius * 0.95);
    return `${halo}<circle class="sl-ring" cy="${radius}" r="${radius * 0.7}" stroke="${card.tint}" stroke-width="${radius * 0.35}"/>`;
  }

  paint(node, plan) {
    const sign = node.cut ? this.text("✂", plan.width / 2 + 8, plan.height + 8, "sl-scissors") : "";
    const size = Math.min(4, plan.width / 2);
    const more = node.state === "f" ? `<path class="sl-more" d="M${-size} ${plan.height + 2}h${2 * size}l${-size} ${1.5 * size}z"/>` : "";
    return (plan.detail === "mark" ? this.mark(node, plan) : this.box(node, plan)) + more + sign;
  }

  // The card that floats beside a node, with the condition that leads to it.
  floating(node, room) {
    const plan = this.plan(node, "full", Math.min(room, 170));
    const label = this.wrap(node.card.condition, room, 6);
    const width = Math.max(plan.width, ...label.map((line) => this.width(line) + 2 * PADDING_PX)) + 8;
    const above = label.length ? LINE_PX * label.length + 8 : 4;
    const height = above + plan.height + 4;
    const back = `<rect class="sl-backing" width="${width}" height="${height}" rx="8"/>`;
    const card = this.box(node, { ...plan, label, width: width - 8 });
    return { width, height, markup: `${back}<g transform="translate(${width / 2} ${above})">${card}</g>` };
  }
}
