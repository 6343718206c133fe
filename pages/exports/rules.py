"""A model as IF … THEN rules, in plain text."""

from engine.model import Model
from pages.common.locale import _
from pages.common.scenes.ensembles import rule_lines


def rules_text(model: Model) -> str:
    missing = _("A row with a missing value may match no rule here. The Predict page shows where it goes.")
    return "\n".join([*rule_lines(model), *(["", missing] if model.data.has_missing else []), ""])
