from .dispersion import count as count
from .hindsight import Hindsight as Hindsight
from .playing import play as play
from .rounds import Rounds as Rounds
