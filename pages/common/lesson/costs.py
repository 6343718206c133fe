"""An estimate in words: for the question before a long job, and for the refusal of one that is too large."""

from engine import costs
from engine.costs import Estimate, TooLarge
from pages.common.locale import _, ngettext
from pages.common.methods import METHODS
from pages.common.wording.phrases import phrase

_MINUTE, _HOUR, _GIGABYTE = 60, 3600, 1e9


def _roughly(amount: float) -> int:
    return round(float(f"{amount:.2g}"))


def duration_text(seconds: float) -> str:
    if seconds < 2 * _MINUTE:
        return _("{n} seconds").format(n=_roughly(seconds))
    if seconds < 2 * _HOUR:
        return _("{n} minutes").format(n=_roughly(seconds / _MINUTE))
    return _("{n} hours").format(n=_roughly(seconds / _HOUR))


def _size(memory: float) -> str:
    return f"{round(memory / _GIGABYTE, 1 if memory < 10 * _GIGABYTE else 0):g} GB"


def wait_text(needed: Estimate) -> str:
    words = ngettext(
        "This grows {n} tree, which can take about {time}.",
        "This grows {n} trees, which can take about {time}.",
        needed.trees,
    )
    return words.format(n=needed.trees, time=duration_text(needed.seconds))


def reading_wait_text(needed: Estimate) -> str:
    return _("This table is large, and reading it can take about {time}.").format(
        time=duration_text(needed.seconds)
    )


@phrase.register
def _too_large(refusal: TooLarge) -> str:
    needed, sentences = refusal.needed, []
    if needed.memory > costs.MOST_BYTES:
        words = _("This would need about {size} of memory, and SplitLab's limit is {limit}.")
        sentences.append(words.format(size=_size(needed.memory), limit=_size(costs.MOST_BYTES)))
    if needed.seconds > costs.MOST_SECONDS:
        words = _("This would take about {time}, and SplitLab's limit is {limit}.")
        sentences.append(
            words.format(time=duration_text(needed.seconds), limit=duration_text(costs.MOST_SECONDS))
        )
    if names := _setting_names(refusal):
        sentences.append(_("Settings to lower: {names}.").format(names=", ".join(names)))
    if needed.fits > 1:
        words = _("It fits {n} models: fewer folds, refits or values to try would help.")
        sentences.append(words.format(n=needed.fits))
    return " ".join([*sentences, _("A table with fewer rows, features or classes needs less.")])


def _setting_names(refusal: TooLarge) -> list[str]:
    """As the sidebar has them, and as the command line does."""
    descriptor = next(each for each in METHODS.values() if each.make is type(refusal.method))
    wanted = refusal.settings
    return [f"{_(each.label)} ({each.name})" for each in descriptor.settings if each.name in wanted]
