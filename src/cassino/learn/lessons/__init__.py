"""The lessons and the rules page. Both are data, fitted to the rules in force and judged by the referee."""

from cassino.learn.lessons.course import BASICS, LESSON_IDS, lesson_for
from cassino.learn.lessons.guide import guide_for

__all__ = ["BASICS", "LESSON_IDS", "guide_for", "lesson_for"]
