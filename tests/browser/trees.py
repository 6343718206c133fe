"""Small trees in the shapes that are hardest to draw, and what can be wrong with a drawn tree."""

from functools import cache

import numpy as np
import pandas as pd

from engine import ID3, Cart
from pages.common.locale import language
from tests.pages.lessons import sample

# Whatever is outside the picture, in type below the least size, or in the way of a label.
FAULTS = """(tree, least) => {
  const room = tree.getBoundingClientRect(), faults = [];
  const box = (element) => element.getBoundingClientRect();
  const holds = (r, { x, y }) => r.left + 1 < x && x < r.right - 1 && r.top + 3 < y && y < r.bottom - 3;
  const texts = [...tree.querySelectorAll(".sl-node text")].map((text) => [text, box(text)]);
  for (const node of tree.querySelectorAll("[data-node]")) {
    const r = box(node);
    const beyond = Math.max(room.left - r.left, r.right - room.right, r.bottom - room.bottom);
    if (beyond > 2) faults.push(node.ariaLabel);
  }
  for (const [text, r] of texts) {
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    if (size < least - 0.01) faults.push(`${text.textContent} at ${size} px`);
    const meets = (o) => o.left + 1 < r.right && r.left + 1 < o.right
      && o.top + 4 < r.bottom && r.top + 4 < o.bottom;
    if (texts.some(([other, o]) => other !== text && meets(o))) faults.push(text.textContent);
  }
  for (const edge of tree.querySelectorAll(".sl-edge")) {
    for (let part = 0; part <= 1; part += 0.05) {
      const point = edge.getPointAtLength(part * edge.getTotalLength()).matrixTransform(edge.getScreenCTM());
      faults.push(...texts.filter(([, r]) => holds(r, point)).map(([text]) => `edge in ${text.textContent}`));
    }
  }
  return faults;
}"""

# The nodes that lack some of their words. A question may stand in its node, or in its branches.
UNSAID = """(tree) => {
  const [cards, states] = [JSON.parse(tree.dataset.cards), JSON.parse(tree.dataset.states)];
  const said = (number) => [...tree.querySelectorAll(`.sl-node[data-node="${number}"] text`)]
    .map((text) => text.textContent).join(" ");
  return cards.flatMap(([number, parent, , condition, answer, , prediction], at) => {
    if (states[at] === "g") return [];
    const [own, question] = [said(number), cards.find((card) => card[0] === parent)?.[5]];
    const hasWay = own.includes(condition) || (own.includes(answer) && said(parent).includes(question));
    const hasPrediction = states[at] !== "l" || own.includes(`→ ${prediction}`);
    return hasWay && hasPrediction ? [] : [`#${number}: ${condition} → ${prediction}`];
  });
}"""

JOBS = ["administración", "agricultura", "comercio", "construcción", "docencia", "hostelería", "industria"]
JOBS += ["jubilación", "sanidad", "servicio doméstico", "transporte", "trabajo autónomo"]


def faults_of(tree, least=11):
    """Of a located tree that should have all its words."""
    return tree.evaluate(FAULTS, least) + tree.evaluate(UNSAID)


def chain(leaves):
    X = pd.DataFrame({"ingresos_mensuales_del_hogar": np.arange(leaves) * 1250.5})
    return Cart().fit(X, ["concedido", "denegado"] * (leaves // 2))


def balanced(leaves):
    X = pd.DataFrame({"Siblings/Spouses Aboard": np.arange(float(leaves))})
    return Cart(criterion="squared_error").fit(X, np.arange(leaves) * 1000.25)


def multiway(leaves):
    X = pd.DataFrame({"sector de actividad": JOBS[:leaves]})
    return ID3().fit(X, ["did not survive", "survived"] * (leaves // 2))


def groups(leaves):
    random = np.random.default_rng(0)
    job, age = random.integers(12, size=400), random.integers(18, 80, size=400)
    X = pd.DataFrame({"ocupación": np.array(JOBS)[job], "edad del cliente": age})
    return Cart(max_leaf_nodes=leaves).fit(X, np.where((job % 3 == 0) ^ (age > 20 + 4 * job), "sí", "no"))


@cache
def shapes(leaves):
    """Of an even number of leaves. By name, each with the language to draw it in."""
    trees = {shape.__name__: (shape(leaves), "es") for shape in (chain, balanced, multiway, groups)}
    for name, tongue in (("penguins", "en"), ("penguins", "es"), ("diabetes", "es")):
        token = language.set(tongue)
        trees[f"{name} ({tongue})"] = sample(name, max_leaf_nodes=leaves).tree, tongue
        language.reset(token)
    assert {tree.n_leaves for tree, _tongue in trees.values()} == {leaves}
    return trees
