from .files import save_lesson as save_lesson
from .lessons import solution_lesson as solution_lesson
from .method import Lesson as Lesson
from .step import Step as Step
from .topics import TOPICS as TOPICS
from .topics import make_lesson as make_lesson
from .tracing import trace as trace
