from .files import save_lesson as save_lesson
from .method import Lesson as Lesson
from .topics import TOPICS as TOPICS
from .topics import make_lesson as make_lesson
