"""A lesson as code for its method's usual library, with the table that the code reads."""

import textwrap
from collections.abc import Iterator

import numpy as np
import pandas as pd

from engine.node import Chooser
from engine.record import Record
from engine.splits import Split
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.common.methods.script import TABLE_FILE, Recipe, Script, Settings
from pages.common.wording import escaping
from pages.common.wording.splits import node_number

_MOST_CHECKED = 200  # splits, since each is searched again
_MOST_NAMED = 12


def _script(results: Results) -> Script:
    assert results.lesson.descriptor.script
    return results.lesson.descriptor.script


def _settings(results: Results) -> Settings:
    return results.lesson.descriptor.with_defaults(results.settings)


def _recipe(results: Results) -> Recipe:
    pruned = results.choice is not None
    return Recipe(
        settings=_settings(results),
        train=results.train,
        target=results.problem.target,
        test=results.test,
        tree=results.tree,
        pruned=pruned,
        path=results.path if pruned and results.pruning in results.path_methods else None,
        step=results.choice or 0,
        chosen=results.chosen_tree,
        fold_numbers=lambda: results.folds.numbers,
    )


def call_text(results: Results) -> str:
    """The library's call for the current settings. It fits nothing."""
    return "\n".join(_script(results).call(_settings(results), results.train))


def script_text(results: Results) -> str:
    """Its comments hold none of the user's text."""
    comments = [
        _("Fits a model with SplitLab's settings. Keep {file} in the same folder.").format(file=TABLE_FILE),
        "",
        *(
            line
            for point in differences(results)
            for line in textwrap.wrap(point, 96, initial_indent="- ", subsequent_indent="  ")
        ),
    ]
    opening = [f"# {line}".rstrip() for line in comments]
    return "\n".join([*opening, "", *_script(results).lines(_recipe(results)), ""])


def differences(results: Results) -> list[str]:
    """Where and why the library's model can be another."""

    def find() -> list[str]:
        imposed = _("Your own splits and stops are not in this code, so it grows the greedy tree.")
        others = _script(results).differences(_recipe(results))
        at_nodes = () if results.lesson.descriptor.rounds else _at_nodes(results)
        return [*at_nodes, *others, *([imposed] if results.lesson.imposed else [])]

    return results.memo.get(("differences", results.chosen_key, results.tree_key, language.get()), find)


def _at_nodes(results: Results) -> Iterator[str]:
    tree, script = results.chosen_tree.grown, _script(results)
    inner = np.asarray(results.chosen_tree.origin)[~results.chosen_tree.is_leaf]
    checked = sorted(inner[np.argsort(tree.depths[inner], kind="stable")[:_MOST_CHECKED]].tolist())
    tied, grouped = [], []
    for node in checked:
        if (record := tree.record(node)).taken and tree.nodes[node].chosen_by is not Chooser.USER:
            name = str(node_number(tree, node)) if node else _("the root")
            tied += [name] * _is_tied(record)
            grouped += [name] * (not script.groups_categories and _groups_several(record, record.taken))
    ties = _(
        "Nodes where several splits tie: {nodes}. {library} may take another, and differ from there down."
    )
    groups = _(
        "Nodes that put several categories on each side: {nodes}. {library} can only set one category "
        "against the rest, so it splits otherwise there."
    )
    for sentence, names in ((ties, tied), (groups, grouped)):
        if names:
            listed = ", ".join(names[:_MOST_NAMED])
            if len(names) > _MOST_NAMED:
                listed = _("{nodes} and {n} more").format(nodes=listed, n=len(names) - _MOST_NAMED)
            yield sentence.format(nodes=listed, library=script.library)
    if len(checked) < len(inner):
        words = _("Only the top {checked} of the {total} splits were checked. Ties are common further down.")
        yield words.format(checked=len(checked), total=len(inner))
    elif not tied:
        yield _("No split of this tree ties with another.")


def _is_tied(record: Record) -> bool:
    winners = record.search_result.winners
    rivals = record.scored_splits(winners[0].feature) if winners else None
    return len(winners) > 1 or (rivals is not None and int(rivals.tied.sum()) > 1)


def _groups_several(record: Record, split: Split) -> bool:
    """Of the categories that reach the node, where a missing value counts as one more."""
    data = record.grower.data
    if data.features[split.feature].numeric:
        return False
    present = np.unique(data.values[split.feature][record.rows.index])
    return bool(np.unique(split.branches(present), return_counts=True)[1].min() > 1)


def table_csv(results: Results) -> bytes:
    """The features and then the target; the training rows and then the test rows."""
    problem = results.problem
    parts = [(problem.X, problem.y), (problem.X_test, problem.y_test)]
    rows = pd.concat([pd.concat([X, y], axis=1) for X, y in parts if len(y)], ignore_index=True)
    return escaping.spreadsheet(rows)
