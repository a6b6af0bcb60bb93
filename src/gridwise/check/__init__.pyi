from .marking.folder import check_folder as check_folder
from .marking.marks import Mark as Mark
from .marking.marks import Marks as Marks
from .report import Report as Report
from .solutions import check_program as check_program
from .solutions import check_solution as check_solution
from .templates import template as template
from .watching import watch_solution as watch_solution
