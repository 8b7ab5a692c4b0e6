from .playing import gathered as gathered
from .playing import play as play
from .playing import play_in_floats as play_in_floats
