"""playodds says exactly how fair a children's board game is.

Names are imported on first use, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "Balance": "advice.balance",
    "Chain": "exact.general",
    "Check": "advice.check",
    "Choice": "advice.choice",
    "Feelings": "advice.feelings",
    "Finished": "game",
    "FlightOdds": "advice.resampling",
    "Game": "game",
    "HeliHopper": "games.heli_hopper",
    "HoppOlder": "games.hopp_older",
    "HoppToddler": "games.hopp_toddler",
    "InputError": "errors",
    "Length": "length",
    "Odds": "results",
    "Pilot": "games.pilots",
    "Recommendation": "advice.recommend",
    "TooLarge": "errors",
    "balance": "advice.balance",
    "best_choice": "advice.choice",
    "chain": "exact.general",
    "check": "advice.check",
    "compare": "advice.compare",
    "feelings": "advice.feelings",
    "load": "files.setups",
    "recommend": "advice.recommend",
    "report": "reporting.build",
    "resample_flights": "advice.resampling",
    "simulate": "advice.answer",
    "solve": "exact.solve",
}
__all__ = [
    "Balance",
    "Chain",
    "Check",
    "Choice",
    "Feelings",
    "Finished",
    "FlightOdds",
    "Game",
    "HeliHopper",
    "HoppOlder",
    "HoppToddler",
    "InputError",
    "Length",
    "Odds",
    "Pilot",
    "Recommendation",
    "TooLarge",
    "balance",
    "best_choice",
    "chain",
    "check",
    "compare",
    "feelings",
    "load",
    "recommend",
    "report",
    "resample_flights",
    "simulate",
    "solve",
]

if TYPE_CHECKING:
    from playodds.advice.balance import Balance
    from playodds.exact.general import Chain
    from playodds.advice.check import Check
    from playodds.advice.choice import Choice
    from playodds.advice.feelings import Feelings
    from playodds.game import Finished
    from playodds.advice.resampling import FlightOdds
    from playodds.game import Game
    from playodds.games.heli_hopper import HeliHopper
    from playodds.games.hopp_older import HoppOlder
    from playodds.games.hopp_toddler import HoppToddler
    from playodds.errors import InputError
    from playodds.length import Length
    from playodds.results import Odds
    from playodds.games.pilots import Pilot
    from playodds.advice.recommend import Recommendation
    from playodds.errors import TooLarge
    from playodds.advice.balance import balance
    from playodds.advice.choice import best_choice
    from playodds.exact.general import chain
    from playodds.advice.check import check
    from playodds.advice.compare import compare
    from playodds.advice.feelings import feelings
    from playodds.files.setups import load
    from playodds.advice.recommend import recommend
    from playodds.reporting.build import report
    from playodds.advice.resampling import resample_flights
    from playodds.advice.answer import simulate
    from playodds.exact.solve import solve
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'playodds' has no attribute {name!r}")
        return getattr(import_module(f"playodds.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
