// One node of a tree as SVG, in one of four sizes: a card, a name, a number or a mark. Its top middle is at (0, 0).

const TYPE_PX = 13;
const LINE_PX = 15;
const PADDING_PX = 6;
const BADGE_PX = 16; // the height of a node that shows only its number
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

  // A sign stays with its number. The last of the lines, or one long word, may be wider than the room.
  wrap(text, room, most = Infinity) {
    const lines = [];
    for (const word of text.match(/(?:[≤≥<>=] )?\S+/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length === most || (lines.length && this.width(longer) <= room)) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  // A number is never cut.
  wrapAndCut(text, room, most) {
    return this.wrap(text, room, most).map((line) => (/^[≤≥<>] [-+.e\d]+,?$/.test(line) ? line : this.cut(line, room)));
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

  // A node that a drag may cut or restore keeps room for both its question and its prediction.
  guises(node) {
    const states = node.mayBeCut ? ["s", "l"] : [node.state === "g" ? "l" : node.state];
    return states.map((state) => ({ ...node, state }));
  }

  // Facts and class counts, flowed into lines no wider than the room. The counts start a line, unless they `runOn`.
  lines({ facts, classes }, room, most = MOST_NAMED, runOn = false) {
    const largest = classes.toSorted((a, b) => b[3] - a[3]).slice(0, classes.length > most ? most - 1 : most);
    const counts = classes.filter((part) => largest.includes(part)).map(([code, name, rows]) => {
      return { code, text: `${this.cut(name, room - 12 - this.width(`: ${rows}`))}: ${rows}` };
    });
    if (counts.length < classes.length) counts.push({ text: "…" });
    const groups = [facts.map((text) => ({ text })), counts];
    return (runOn ? [groups.flat()] : groups).flatMap((items) => {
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

  // What a node shows, from least to most as a "number", a "word", a "name" with its number, a "card" or in "full",
  // and the room that it takes. A `lone` node's parent shows no feature. Long text takes its room, unless it `cuts`.
  plan(node, detail, room, lone, cuts = true) {
    const { card } = node;
    if (detail === "number") return { detail, width: this.badgeWidth(card), span: this.badgeWidth(card), height: BADGE_PX, above: 0 };
    const number = detail !== "word" && card.parent >= 0 && card.number >= 0 ? `#${card.number}` : "";
    const taken = number ? this.width(number) + 5 : 0;
    const wanted = Math.max(...this.guises(node).map((guise) => this.width(this.heading(guise), 600)));
    const widest = cuts ? (detail === "full" ? 260 : Math.max(room, 128)) : Infinity;
    const small = detail === "word" || detail === "name";
    const lines = small ? [] : this.lines(card, room, detail === "full" ? Infinity : MOST_NAMED);
    // A threshold that moves must not make the tree jump about.
    const least = node.state === "t" && detail === "card" ? Math.min(room, 112) : 14;
    const inner = Math.max(least, taken + Math.min(wanted, widest), ...lines.map((line) => line.width));
    const width = Math.ceil(inner) + 2 * PADDING_PX;
    const siblings = node.parent?.children.slice(0, 12) ?? [];
    const whole = lone || (!small && [node, ...siblings].every(({ card }) => this.width(card.condition) <= room));
    const words = detail === "full" ? "" : whole ? card.condition : card.answer;
    const labelRoom = Math.max(width, lone ? 150 : room);
    const label = cuts ? this.wrapAndCut(words, labelRoom, 3) : this.wrap(words, Math.max(labelRoom, this.width(words) / 3));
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
    parts.push(this.bar(card, left, 20, inner, lines.length ? 6 : 3.5));
    parts.push(...lines.map((line, at) => this.line(line, -line.width / 2, 40 + LINE_PX * at)));
    return parts.join("");
  }

  // The classes' shares, or in regression the prediction's colour.
  bar(card, x, y, width, height) {
    const shares = card.code < 0 ? [[card.tint, 1]] : card.classes.map(([code, , , share]) => [this.colour(code), share]);
    let markup = "";
    for (const [fill, share] of shares) {
      markup += `<rect x="${x}" y="${y}" width="${share * width}" height="${height}" fill="${fill}"/>`;
      x += share * width;
    }
    return markup;
  }

  line({ items }, x, y) {
    let markup = "";
    for (const { code, text, width } of items) {
      if (code >= 0) markup += this.marker(code, this.colour(code), x + 4, y - 4.5, 4);
      markup += this.text(text, x + (code >= 0 ? 12 : 0), y, "sl-start");
      x += width + 10;
    }
    return markup;
  }

  badgeWidth({ number }) {
    return Math.ceil(this.width(`#${number}`)) + 8;
  }

  badge({ card }, { width, height }) {
    const box = `<rect class="sl-box" x="${-width / 2}" width="${width}" height="${height}" rx="3"/>`;
    const number = card.number < 0 ? "" : this.text(`#${card.number}`, 0, height / 2 + 3.2, "sl-badge");
    return box + this.bar(card, 1 - width / 2, height - 3.5, width - 2, 3) + number;
  }

  // A leaf is its class's marker; any other node is a ring.
  mark({ card, state }, { height }) {
    const radius = Math.max(height / 2, 1.2);
    const halo = `<circle class="sl-halo" cy="${radius}" r="${radius + 3}"/>`;
    if (state === "l") return halo + this.marker(card.code, card.tint, 0, radius, radius * 0.95);
    return `${halo}<circle class="sl-ring" cy="${radius}" r="${radius * 0.7}" stroke="${card.tint}" stroke-width="${radius * 0.35}"/>`;
  }

  paint(node, plan) {
    if (plan.row) return paintRow(this, node, plan);
    const sign = node.cut ? this.text("✂", plan.width / 2 + 8, plan.height + 8, "sl-scissors") : "";
    const size = Math.min(4, plan.width / 2);
    const more = node.state === "f" ? `<path class="sl-more" d="M${-size} ${plan.height + 2}h${2 * size}l${-size} ${1.5 * size}z"/>` : "";
    const shape = { mark: this.mark, number: this.badge }[plan.detail] ?? this.box;
    return shape.call(this, node, plan) + more + sign;
  }

  // The card that floats beside a node, with the condition that leads to it.
  floating(node, room) {
    const plan = this.plan(node, "full", Math.min(room, 170));
    const label = this.wrapAndCut(node.card.condition, room, 6);
    const width = Math.max(plan.width, ...label.map((line) => this.width(line) + 2 * PADDING_PX)) + 8;
    const above = label.length ? LINE_PX * label.length + 8 : 4;
    const height = above + plan.height + 4;
    const back = `<rect class="sl-backing" width="${width}" height="${height}" rx="8"/>`;
    const card = this.box(node, { ...plan, label, width: width - 8 });
    return { width, height, markup: `${back}<g transform="translate(${width / 2} ${above})">${card}</g>` };
  }
}
