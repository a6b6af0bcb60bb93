from .report import Report as Report
from .solutions import check_program as check_program
from .solutions import check_solution as check_solution
from .templates import template as template
from .watching import watch_solution as watch_solution
