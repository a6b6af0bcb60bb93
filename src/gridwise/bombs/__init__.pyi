from .formats import read_grid as read_grid
from .several import Clearing as Clearing
from .several import Plan as Plan
from .several import plan as plan
from .several import plan_all as plan_all
from .single import Placement as Placement
from .single import best as best
from .single import kill_map as kill_map
