// Compares a reply with what Python worked out beforehand. It mirrors engine/practice/answers.py and the `mark`
// methods of questions.py, and tests/browser/test_marking.py holds the two together.

const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?`;
const ANSWER = new RegExp(`^(${DECIMAL})(?: */ *(${DECIMAL})| *(%))?$`);
const SPACE = String.raw`[\p{White_Space}\x1c-\x1f]`; // as in Python
const LONGEST = 60;
const PLACES = 3;
const TINY = 1e-6;
const THIRD_DECIMAL = 0.001;
const MOST_CARRIED = 0.05;

const strip = (text, characters = SPACE) => text.replace(new RegExp(`^${characters}+|${characters}+$`, "gu"), "");

class Typed {
  // `unit` is what the last digit is worth; 0 for a fraction of whole numbers.
  constructor(value, unit) {
    Object.assign(this, { value, unit });
  }

  equals(value) {
    return Math.abs(this.value - value) <= 1e-11 * Math.max(Math.abs(this.value), Math.abs(value));
  }

  rounds(value, places) {
    const unit = Math.min(this.unit, Number(`1e${-places}`));
    return this.equals(value) || Math.abs(this.value - value) <= (unit / 2) * (1 + 1e-6);
  }

  agrees(value) {
    const [error, size, { unit }] = [Math.abs(this.value - value), Math.abs(value), this];
    if (this.equals(value) || (!this.value && error < 1e-12)) return true;
    if (size >= TINY && this.rounds(value, PLACES) && (this.value || unit <= THIRD_DECIMAL)) return true;
    if (!unit || error > size / 3) return false;
    if ((unit <= 0.01 || size >= 100 * unit) && error <= (unit / 2) * (1 + 1e-9)) return true;
    const carried = Math.min(Math.max(THIRD_DECIMAL, size / 2000), MOST_CARRIED) * (1 - 1e-9);
    return unit <= THIRD_DECIMAL * Math.max(1, size) && error < carried;
  }

  isNear(value) {
    const reach = this.unit > 0.01 ? this.unit / 2 : Math.max(this.unit, 2 * THIRD_DECIMAL);
    return this.unit > 0 && Math.abs(this.value - value) <= Math.min(reach, Math.abs(value) / 5);
  }
}

function readNumber(text) {
  const plain = strip(text).replace(/^[=≈ ]+/, "").toLowerCase().replaceAll(",", ".").replaceAll("−", "-");
  const [, top, bottom, percent] = (plain.length <= LONGEST && plain.match(ANSWER)) || [];
  if (!top) return null;
  const [digits, exponent = 0] = top.split("e");
  const power = Number(exponent) - (percent ? 2 : 0);
  const typed = bottom
    ? new Typed(Number(top) / Number(bottom), plain.includes(".") ? THIRD_DECIMAL : 0)
    : new Typed(Number(`${digits}e${power}`), Number(`1e${power - (digits.split(".")[1] ?? "").length}`));
  return Number.isFinite(typed.value) && Number.isFinite(typed.unit) ? typed : null;
}

function readNumbers(text) {
  const words = strip(text, String.raw`[\[\](){}, ]`).replace(/ ?\/ ?/g, "/").split(new RegExp(`,?${SPACE}+|;`, "u"));
  const isList = (word) => word.includes(".") || word.split(",").length > 1 + word.split("/").length;
  const numbers = words.flatMap((word) => (isList(word) ? word.split(",") : [word])).filter(Boolean).map(readNumber);
  return numbers.length && numbers.every(Boolean) ? numbers : null;
}

function markNumber({ answer, mistakes, exact, rounded }, typed) {
  const fits = (value) => (exact ? typed.equals(value) : typed.agrees(value));
  if (fits(answer)) return "RIGHT";
  const mistake = mistakes.find(([, value]) => fits(value));
  if (mistake) return mistake[0];
  const carried = typed.unit ? rounded : null;
  if (carried?.likely.some((value) => typed.rounds(value, 2))) return "ROUNDING";
  if (carried && typed.agrees(Math.min(Math.max(typed.value, carried.low), carried.high))) return "ROUNDING";
  return !exact && typed.isNear(answer) ? "ROUNDING" : "WRONG";
}

function markList({ answer, mistakes, places }, typed) {
  function compare(values, decimals = places) {
    const lacking = !values.every((value) => typed.some((number) => number.rounds(value, decimals)));
    const extra = !typed.every((number) => values.some((value) => number.rounds(value, decimals)));
    if (lacking) return extra ? "WRONG" : "TOO_FEW";
    return extra ? "TOO_MANY" : "RIGHT";
  }
  const found = [["RIGHT", answer], ...mistakes].find(([, values]) => compare(values) === "RIGHT");
  return found?.[0] ?? (compare(answer, places - 1) === "RIGHT" ? "ROUNDING" : compare(answer));
}

// The name of the mark that a reply earns.
function mark(question, reply) {
  if (question.form === "choice") return question.marks.find((_, option) => String(option) === reply) ?? (reply ? "UNREADABLE" : "BLANK");
  const [read, judge] = question.form === "list" ? [readNumbers, markList] : [readNumber, markNumber];
  const typed = read(reply);
  if (typed) return judge(question, typed);
  return strip(reply) ? "UNREADABLE" : "BLANK";
}
