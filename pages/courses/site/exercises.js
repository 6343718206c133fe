// Exercises that are marked in the page. Wrong answers earn help as in pages/practice/attempt.py.

const NO_ATTEMPT = ["RIGHT", "BLANK", "UNREADABLE"];

// It keeps nothing itself, since the player makes a new one whenever it redraws.
class ExerciseElement extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", () => this.keep({ typed: this.typed() }));
    // Enter clicks the button too. A course platform's frame may forbid the submission itself.
    this.addEventListener("click", (event) => {
      const button = event.target.closest("form button");
      if (button?.type === "submit") (event.preventDefault(), this.check(button));
      else if (button?.matches("[data-help]")) this.help();
    });
  }

  connectedCallback() {
    this.questions = JSON.parse(this.dataset.marking);
    this.form = this.querySelector("form");
    const { typed } = this.attempt;
    this.questions.forEach((_, part) => this.field(part) && (this.field(part).value = typed[part] ?? ""));
    this.show();
  }

  get key() {
    return `${document.body.dataset.stop} ${this.dataset.key}`;
  }

  // What is in the fields, what was last checked, and how much help has been earned.
  get attempt() {
    return { typed: [], replies: [], help: 0, ...memory.get(this.key) };
  }

  // None where the options are buttons.
  field(part) {
    return this.form.elements.namedItem(`reply${part}`);
  }

  typed(button) {
    return this.questions.map((_, part) => button?.dataset.option ?? this.field(part)?.value ?? "");
  }

  marks(replies = this.attempt.replies) {
    return replies.map((reply, part) => mark(this.questions[part], reply));
  }

  get solved() {
    const marks = this.marks();
    return marks.length > 0 && marks.every((name) => name === "RIGHT");
  }

  keep(changes) {
    memory.set(this.key, { ...this.attempt, ...changes });
    this.show();
    this.dispatchEvent(new Event("sl-attempt", { bubbles: true }));
  }

  check(button) {
    const [replies, before] = [this.typed(button), this.attempt];
    const isNew = replies.some((reply, part) => reply !== before.replies[part]);
    const missed = isNew && this.marks(replies).some((name) => !NO_ATTEMPT.includes(name));
    this.keep({ typed: replies, replies, help: before.help + missed });
    this.querySelector("[data-feedback]").scrollIntoView({ block: "nearest" });
  }

  help() {
    this.keep({ help: Math.max(this.attempt.help + 1, Number(this.dataset.hintAfter)) });
    this.querySelector("[data-earned]").focus();
  }

  show() {
    const { typed, replies, help } = this.attempt;
    const [marks, words] = [this.marks(), JSON.parse(this.closest("[data-title]").dataset.feedback)];
    const chosen = this.querySelector(`[data-option="${Number.parseInt(replies[0])}"]`);
    this.querySelectorAll("[data-feedback]").forEach((place, part) => {
      // Never beside another answer. It keeps its room, so that nothing moves while one types.
      const current = replies[part] === typed[part];
      const html = marks[part] ? words[marks[part]] : "";
      if (place.written !== (place.written = `${html}${chosen?.dataset.option}`)) {
        place.innerHTML = html;
        place.firstChild?.append(chosen?.dataset.reason ?? "");
      }
      place.style.visibility = current ? "" : "hidden";
    });
    for (const option of this.querySelectorAll("[data-option]")) option.closest("tr").classList.toggle("sl-strong", option === chosen);
    const finished = this.solved || help >= Number(this.dataset.solutionAfter);
    const stage = finished ? "finished" : help >= Number(this.dataset.hintAfter) ? "hinted" : "fresh";
    for (const element of this.querySelectorAll("[data-when]")) element.hidden = element.dataset.when !== stage;
  }
}

// A sheet shows one exercise at a time.
function openSheet(sheet) {
  const [exercises, buttons] = ["sl-exercise", "nav [data-open]"].map((selector) => [...sheet.querySelectorAll(selector)]);
  const tally = sheet.querySelector("[data-solved]");

  function open(wanted) {
    const at = exercises[wanted] ? wanted : 0;
    exercises.forEach((exercise, number) => (exercise.hidden = number !== at));
    buttons.forEach((button, number) => (button.ariaPressed = number === at));
  }

  function count() {
    buttons.forEach((button, number) => (button.textContent = `${number + 1}${exercises[number].solved ? " ✓" : ""}`));
    tally.textContent = tally.dataset.solved.replace("#", exercises.filter((exercise) => exercise.solved).length);
  }

  function clicked({ target }) {
    const at = target.closest("[data-open]")?.dataset.open;
    if (!at) return;
    address.set({ exercise: Number(at) + 1 });
    open(Number(at));
    buttons[at].focus();
  }

  sheet.addEventListener("click", clicked);
  sheet.addEventListener("sl-attempt", count);
  open(Number(address.get("exercise") ?? Number(sheet.dataset.start) + 1) - 1);
  count();
}
