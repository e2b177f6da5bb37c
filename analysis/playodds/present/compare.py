"""Setups side by side, as a summary and as rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playodds.analyses.sweeps import Setup
from playodds.model import hooks
from playodds.model.keys import keys_of
from playodds.present import findings, labels, numbers, words
from playodds.present import odds as shown_odds
from playodds.present.messages import compare as say
from playodds.present.messages.distribution import MEAN_SCORE_HEADING
from playodds.present.summary import Summary, Tip
from playodds.present.wording import Wording
from playodds.results.odds import Odds, level_tie, minutes_of
from playodds.results.plain import plain
from playodds.results.sight import Caution
from playodds.support.errors import listed

Row = Mapping[str, Any]
CHANCES = {
    "team_win": say.TEAM_WIN,
    "tie": say.TIE,
    "all_tie": say.ALL_TIE,
    "no_winner": say.NO_WINNER,
    "unfinished": say.NEVER_ENDS,
    "timed_out": say.TIMED_OUT,
    "gap": say.GAP,
}
_COMMON_KEYS = {"players": say.PLAYERS, "toys": say.TOYS, "strategies": say.STRATEGIES}
_COMPARED = ("gap", "tie", "mean")


@dataclass(frozen=True)
class Line:
    """All that a comparison keeps of one setup, so that its solver's arrays can go."""

    variant: str
    keys: dict[str, Any]
    """The varied keys, as they stand in a table."""
    headings: dict[str, str]
    """Their names in words."""
    rows: list[dict[str, Any]]
    """By side."""
    title: str
    cooperative: bool
    assumptions: list[str]
    choices: list[str]
    refusal: list[str]
    minutes: float | None
    """The mean of the games that end."""
    wording: Wording
    teams: tuple[str, ...]
    """Or the strategies that rotate."""
    ties: dict[str, float]
    """In place of the rows' own: the ties that are left where the game has a loser."""

    @classmethod
    def of(cls, odds: Odds, setup: Setup) -> "Line":
        changes = {key: _as_used(odds.game, key, given) for key, given in setup.changes.items()}
        rows = shown_odds.rows(odds, changes)
        return cls(
            setup.variant,
            {key: labels.cell(plain(value)) for key, value in changes.items()},
            {key: _heading(odds.game, key) for key in changes},
            [{"variant": setup.variant} | row for row in rows] if setup.variant else rows,
            labels.title_of(odds.game),
            hooks.is_cooperative(odds.game),
            odds.assumptions,
            [*findings.allies(odds), *([] if "strategies" in changes else findings.choices(odds))],
            findings.refusal(odds),
            minutes_of(odds),
            wording := Wording.of_odds(odds),
            labels.labels_in(odds) if wording.has_teams or odds.rotate else (),
            _ties(odds) if wording.has_loser else {},
        )

    @property
    def method(self) -> str:
        return self.rows[0]["method"]

    def value(self, measure: str) -> Any:
        return self.rows[0].get(measure)

    def shown_value(self, measure: str) -> Any:
        return self.shown_rows()[0].get(measure)

    @property
    def gets_stuck(self) -> bool:
        """Some games end, and others do not."""
        return "mean_if_it_ends" in self.rows[0]

    def shown_rows(self) -> list[dict[str, Any]]:
        """With the length of the games that end, which tells a reader more than "endless"."""
        if not self.gets_stuck:
            return [row | self.ties for row in self.rows]
        mean = self.value("mean_if_it_ends")
        length = {"mean": mean, "minutes": self.minutes}
        return [row | self.ties | length | {"mean_low": mean, "mean_high": mean} for row in self.rows]


def _ties(odds: Odds) -> dict[str, float]:
    tie = level_tie(odds)
    low, high = shown_odds.bounds_of(odds, tie) or (tie, tie)
    return {"tie": tie, "tie_low": low, "tie_high": high}


def wording_of(lines: Sequence[Line]) -> Wording:
    each = [line.wording for line in lines]
    return Wording(all(own.has_teams for own in each), any(own.has_loser for own in each), each[0].rotates)


def _as_used(game: Any, key: str, given: Any) -> Any:
    """A game cleans up what users type. But once it has turned its seats, `first` is always seat 1."""
    return getattr(game, key) if key in keys_of(game) and key != "first" else given


def baselines(lines: Sequence[Line]) -> list[Line]:
    """What each line is measured against: the first variant with the same keys, or else the first line."""
    if not lines[0].variant:
        return [lines[0]] * len(lines)
    first = [line for line in lines if line.variant == lines[0].variant]
    return [first[number % len(first)] for number in range(len(lines))]


def rows(lines: Sequence[Line]) -> list[dict[str, Any]]:
    found = []
    for line, base in zip(lines, baselines(lines), strict=True):
        more: dict[str, Any] = {}
        if line.variant:
            more |= {f"{measure}_change": line.value(measure) - base.value(measure) for measure in _COMPARED}
        if any(own.method != "exact" for own in (line, base)):
            more |= {f"{measure}_within_noise": _within_noise(line, base, measure) for measure in _COMPARED}
        found += [row | more for row in line.rows]
    return found


def _bounds(row: Row, measure: str) -> tuple[float, float]:
    return row.get(f"{measure}_low", row[measure]), row.get(f"{measure}_high", row[measure])


def _within_noise(line: Line, base: Line, measure: str) -> bool:
    """Whether two values, of which at least one is simulated, have intervals that overlap."""
    if line is base or line.method == base.method == "exact" or None in (line.value(measure), base.value(measure)):
        return False
    (low, high), (base_low, base_high) = (_bounds(own.rows[0], measure) for own in (line, base))
    return bool(low <= base_high and base_low <= high)


def summary(lines: Sequence[Line]) -> Summary:
    first, titles = lines[0], dict.fromkeys(line.title for line in lines)
    shown = table(lines)
    means = say.MEANS_IF_IT_ENDS if any(line.gets_stuck for line in lines) else say.MEANS
    notes = [means(), *dict.fromkeys(sentence for line in lines for sentence in line.choices)]
    if not all(line.cooperative for line in lines):
        orders = dict.fromkeys(line.teams for line in lines if line.teams)
        notes[:0] = [
            *(wording_of(lines)(say.TEAMS_IN_ORDER)(teams=listed(own)) for own in orders),
            wording_of(lines)(say.GAP_MEANS)(),
        ]
    if first.variant:
        notes.append(say.CHANGES(variant=first.variant))
    if simulated := [line for line in lines if line.method != "exact"]:
        games = {line.value("games") for line in simulated}
        rests_on = say.SIMULATED if len(games) == 1 else say.SIMULATED_UNEQUALLY
        notes.append(rests_on(min(games), seed=simulated[0].value("seed")))
        notes += simulated[0].refusal
    if simulated and any(cell.startswith("≈") for row in shown for cell in row):
        notes.append(say.NOISE_FROM_VARIANT(variant=first.variant) if first.variant else say.NOISE())
    if any(line.assumptions != first.assumptions for line in lines):
        notes.append(Tip(say.ASSUMPTIONS_VARY()))
    cautions = (said for line in lines for said in line.assumptions if isinstance(said, Caution))
    return Summary(listed(titles), shown, notes, [*dict.fromkeys([*first.assumptions, *cautions])])


def table(lines: Sequence[Line]) -> list[list[str]]:
    """A header, and a line for each setup. Columns that would say nothing are left out."""
    pairs = list(zip(lines, baselines(lines), strict=True))
    rivals = not all(line.cooperative for line in lines)
    columns = [(say.VARIANT(), [line.variant for line in lines])] * bool(lines[0].variant)
    columns += [(lines[0].headings[key], [str(line.keys[key]) for line in lines]) for key in lines[0].keys]
    if rivals:
        worded = wording_of(lines)
        heading = say.WINS_ALONE_BY_SEAT if any(line.value("tie") for line in lines) else say.WINS_BY_SEAT
        heading, key = (say.LOSES_BY_SEAT, "lose") if worded.has_loser else (heading, "win")
        wins = [" / ".join(_chance(row, key).rjust(5) for row in line.rows) for line in lines]
        columns.append((worded(heading)(), [text.ljust(max(map(len, wins))) for text in wins]))
    for measure in _chances_shown(lines, rivals):
        columns.append(
            (CHANCES[measure](), [_marked(_chance(a.shown_rows()[0], measure), a, b, measure) for a, b in pairs])
        )
    if any(line.value("score") is not None for line in lines):
        scores = [" / ".join(numbers.amount(row.get("score"), 2) for row in line.rows) for line in lines]
        columns.append((MEAN_SCORE_HEADING(), scores))
    columns.append((say.TURNS(), [_marked(_turns(line.shown_rows()[0]), line, base, "mean") for line, base in pairs]))
    if any(line.value("minutes") is not None for line in lines):
        columns.append((say.MINUTES(), [numbers.amount(line.shown_rows()[0]["minutes"], 1) for line in lines]))
    if lines[0].variant:
        columns += [(say.GAP_CHANGE(), [_change(*pair, "gap", 100) for pair in pairs])] * rivals
        columns.append((say.TURNS_CHANGE(), [_change(*pair, "mean", 1) for pair in pairs]))
    columns.append((say.METHOD(), [numbers.method_word(line) for line in lines]))
    return [list(cells) for cells in zip(*([heading, *cells] for heading, cells in columns), strict=True)]


def _heading(game: Any, key: str) -> str:
    return _COMMON_KEYS[key]() if key in _COMMON_KEYS else words.of_key(game, key).name


def _chances_shown(lines: Sequence[Line], rivals: bool) -> list[str]:
    hidden = {"gap"} if rivals else {"gap", "tie", "all_tie", "no_winner"}
    if all(line.shown_value("tie") == line.value("all_tie") for line in lines):
        hidden.add("all_tie")
    shown = [
        measure for measure in CHANCES if measure not in hidden and any(line.shown_value(measure) for line in lines)
    ]
    return shown + ["gap"] * rivals


def _chance(row: Row, measure: str) -> str:
    if measure in ("unfinished", "timed_out") and row.get(measure) is None:  # each belongs to one method
        return say.NONE_SEEN() if row.get("timed_out") == 0 else say.NOT_KNOWN() if row.get("timed_out") else "-"
    if row.get(measure) is None:
        return ""
    return numbers.percent(row[measure]) + _margin(row, _interval_of(row, measure), 100)


def _interval_of(row: Row, measure: str) -> str:
    """A team's win is one seat's win, or a tie of all."""
    return measure if measure != "team_win" else "win" if row["players"] == 1 or "team" in row else "tie"


def _turns(row: Row) -> str:
    return numbers.amount(row["mean"], 1) + _margin(row, "mean", 1)


def _margin(row: Row, measure: str, scale: float) -> str:
    low, high = _bounds(row, measure)
    reach = max(row[measure] - low, high - row[measure])
    return f"±{numbers.amount(max(0.1, scale * reach), 1)}" if 0 < reach < 1e15 else ""


def _marked(text: str, line: Line, base: Line, measure: str) -> str:
    return f"≈{text}" if text and _within_noise(line, base, _interval_of(line.rows[0], measure)) else text


def _change(line: Line, base: Line, measure: str, scale: float) -> str:
    change = scale * (line.value(measure) - base.value(measure))
    if line is base or not abs(change) < 1e15:
        return ""
    return _marked(numbers.number(change, 1, sign=True), line, base, measure)
