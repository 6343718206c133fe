"""The notebook's names for clips."""

from pages.common.lesson.playback import Clip as Tab
from pages.exports.displays import lesson_clips as lesson_tabs

__all__ = ["Tab", "lesson_tabs"]
