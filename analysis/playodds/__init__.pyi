# The public interface. Every name here is a promise to users.
from .analyses.balance import Balance as Balance
from .analyses.balance import balance as balance
from .analyses.check import Check as Check
from .analyses.check import check as check
from .analyses.compare import compare as compare
from .analyses.feelings import Feelings as Feelings
from .analyses.feelings import feelings as feelings
from .analyses.recommend import Recommendation as Recommendation
from .analyses.recommend import recommend as recommend
from .analyses.solve import chain as chain
from .analyses.solve import simulate as simulate
from .analyses.solve import solve as solve
from .engines.exact.chain import Chain as Chain
from .files.setups import load as load
from .games.heli.game import HeliHopper as HeliHopper
from .games.heli.pilots import Pilot as Pilot
from .games.heli.resampling import FlightOdds as FlightOdds
from .games.heli.resampling import resample_flights as resample_flights
from .games.hopp.choice import Choice as Choice
from .games.hopp.choice import best_choice as best_choice
from .games.hopp.older import HoppOlder as HoppOlder
from .games.hopp.toddler import HoppToddler as HoppToddler
from .model.game import Finished as Finished
from .model.game import Game as Game
from .model.scripts.state import State as State
from .model.scripts.turn import Turn as Turn
from .present.report.build import report as report
from .results.length import Length as Length
from .results.odds import Odds as Odds
from .support.errors import InputError as InputError
from .support.errors import TooLarge as TooLarge
from .support.messages import use_language as use_language

__version__: str
