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
    from playodds.advice.answer import simulate
    from playodds.advice.balance import Balance, balance
    from playodds.advice.check import Check, check
    from playodds.advice.choice import Choice, best_choice
    from playodds.advice.compare import compare
    from playodds.advice.feelings import Feelings, feelings
    from playodds.advice.recommend import Recommendation, recommend
    from playodds.advice.resampling import FlightOdds, resample_flights
    from playodds.errors import InputError, TooLarge
    from playodds.exact.general import Chain, chain
    from playodds.exact.solve import solve
    from playodds.files.setups import load
    from playodds.game import Finished, Game
    from playodds.games.heli_hopper import HeliHopper
    from playodds.games.hopp_older import HoppOlder
    from playodds.games.hopp_toddler import HoppToddler
    from playodds.games.pilots import Pilot
    from playodds.length import Length
    from playodds.reporting.build import report
    from playodds.results import Odds
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'playodds' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"playodds.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
