"""The chapter for any game, and the one that sets several games side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from playodds.analyses.balance import Balance
from playodds.analyses.compare import setups_in
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.review import TEAM_GOAL, TEAM_REACH, Review, is_judged_by_wins, needs_fix, review
from playodds.analyses.sweeps import Setup
from playodds.analyses.tune import Tuning
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.aims import Aim
from playodds.model.game import Game
from playodds.model.scripts.totals import has_clock
from playodds.present import (
    balance,
    changes,
    compare,
    compare_plot,
    coverage,
    distribution,
    feelings,
    findings,
    labels,
    numbers,
    skill,
    tune,
    words,
)
from playodds.present.compare import Line
from playodds.present.messages import any_game as say
from playodds.present.messages import distribution as scored
from playodds.present.report import common
from playodds.present.report.common import result_figure, result_table, stem
from playodds.present.report.page import Block, Bullets, Chapter, Figure, Heading, Note, Section, Table
from playodds.present.report.tips import tips_on_card, tips_section
from playodds.present.summary import without_tips
from playodds.present.wording import Wording
from playodds.results.messages import QUOTED
from playodds.results.odds import (
    EQUAL,
    RANDOM_FOR_BEST,
    Odds,
    always_ends,
    ended_length,
    has_fixed_length,
    is_for_score,
    minutes_of,
    team_win,
)
from playodds.results.sight import Caution
from playodds.support.errors import listed
from playodds.support.languages import game_words


def chapter(odds: Odds, effort: Effort) -> Chapter:
    found = review(odds, effort)
    advice = [_verdict(odds), *_why_stuck(found), *_seats_if_it_ends(odds), *_score_in_short(odds)]
    advice += [*_length_in_short(odds), *_with_good(found), *_fix_in_short(found)]
    advice += [say.UNUSED_RULES(len(found.coverage.suspects))] if found.coverage and found.coverage.suspects else []
    advice += [line for line in odds.assumptions if isinstance(line, Caution)]
    advice += [say.FOR_PLAYERS(odds.players)] * bool(odds.players > 1 or found.by_players)
    sections = [
        *_by_players(found),
        *_fix_in_full(found),
        *_choices(found),
        *tips_section(found.tips),
        *_scores(found),
        *_events(odds),
        *_places(found),
        *_feelings(found),
        *_rules_used(found),
        common.check_section([odds], effort),
        common.assumptions_section(odds.game, odds.assumptions),
    ]
    return Chapter(odds.game, advice, sections, _card(found), _page(found))


def _card(found: Review) -> list[Block]:
    """What a family does. Why is for the editor's page."""
    odds, fix = found.odds, found.fix
    size = labels.size_of(odds.game)
    if isinstance(fix, Balance):
        steps = changes.starts(odds.game, fix.start) if fix.start != fix.start_before else []
    else:
        steps = changes.instructions(odds.game, fix.changes or {}, as_rules=True) if fix else []
    if not (fix and steps and fix.effect):
        verdict = numbers.marked(findings.wins(odds), odds) if odds.allies else _verdict(odds)
        lines = [verdict, *_score_in_short(odds), *_length_in_short(odds), *_with_good(found)]
        return [Bullets(lines), Note(f"{size}. {numbers.source_note(odds)}"), *tips_on_card(found.tips)]
    turns = fix.effect.after.mean_turns
    length = [say.LENGTH(duration=_about(turns, fix.effect.after.mean_minutes))] if turns else []
    score = _score_in_short(fix.after) if isinstance(fix, Tuning) and fix.after else []
    source = Note(f"{size}. {numbers.source_note(odds, fix)}")
    tips = tips_on_card(found.tips, is_changed=True, has_other_rules=isinstance(fix, Tuning))
    caveat = [say.FOR_BEGINNERS()] if found.verdict_changes else []
    return [Heading(numbers.marked(_purpose(odds, fix), fix)), Bullets(steps), *score, *length, *caveat, source, *tips]


def _purpose(odds: Odds, fix: Balance | Tuning) -> str:
    if not always_ends(odds):
        return say.TO_END()
    if hooks.is_cooperative(odds.game):
        return say.TO_MAKE_IT_EASIER() if team_win(odds) < TEAM_GOAL else say.TO_MAKE_IT_HARDER()
    return (say.TO_MAKE_IT_FAIR if fix.goal_met else say.TO_MAKE_IT_FAIRER)(players=odds.players)


def _verdict(odds: Odds) -> str:
    if not always_ends(odds):
        lines = findings.stuck(odds)[:1]
    elif hooks.is_cooperative(odds.game):
        lines = [findings.fairness(odds)]
    elif odds.allies:
        lines = [findings.wins(odds), *findings.allies(odds)]
    elif findings.plays_unequally(odds) or not any(odds.share):
        lines = [findings.fairness(odds)]
    elif needs_fix(odds):
        lines = [Wording.of_odds(odds)(say.UNFAIR)(), findings.wins(odds)]
        if max(odds.win) > 1 - EQUAL:  # as where best play sees what the rules hide
            lines += [line for line in odds.assumptions if line not in labels.assumptions_of(odds.game)]
    else:
        lines = [Wording.of_odds(odds)(say.FAIR if odds.method == "exact" or odds.favoured else say.SEEMS_FAIR)()]
        lines += [findings.wins(odds)] * (odds.gap_by == "lose")
    return numbers.marked(" ".join(lines + [say.WITH_RANDOM_CHOICES()] * (RANDOM_FOR_BEST in odds.notes)), odds)


def _with_good(found: Review) -> list[str]:
    if not (good := found.with_good):
        return []
    said = {True: say.VERDICT_CHANGES, False: say.VERDICT_STAYS, None: say.WITH_GOOD_PLAY}[found.verdict_changes]()
    is_open = found.verdict_changes is None and is_judged_by_wins(good) and not good.allies
    return [" ".join([said, _verdict(good), *_score_in_short(good), *[say.TOO_FEW_TO_TELL()] * is_open])]


def _why_stuck(found: Review) -> list[str]:
    """Where, the rules without which every game would end, and the numbers of players with which it does."""
    if not found.odds.unfinished:
        return []
    game, tried = found.odds.game, found.rule_change.candidates if found.rule_change else ()
    cures = [change for own in tried if own.always_ends and len(own.changes) == 1 for change in own.changes.items()]
    rules = [QUOTED(text=words.of_key(game, key).name) for key, value in cures if value is False]
    counts = [str(odds.players) for odds, _ in found.by_players if always_ends(odds)]
    where = list(findings.stuck_positions(found.odds))
    lines = where if len(where) == 1 and words.describes(game) else []
    lines += [say.STUCK_BECAUSE(len(rules), rules=listed(rules))] if rules else []
    lines += [say.ONLY_SOME_GET_STUCK(players=game.players, others=listed(counts))] if counts else []
    return [" ".join(lines)] if lines else []


def _seats_if_it_ends(odds: Odds) -> list[str]:
    """A game that may get stuck still has winners."""
    if always_ends(odds) or not any(odds.share):
        return []
    lines = [findings.wins(odds)] if hooks.is_cooperative(odds.game) else [findings.fairness(odds), findings.wins(odds)]
    return [numbers.marked(" ".join(dict.fromkeys(lines)), odds)]


def _score_in_short(odds: Odds) -> list[str]:
    """For a game that is played for a score. Where there is nothing else to play for, the verdict gives it."""
    if is_for_score(odds) or not Aim(odds.aim).is_score:
        return []
    lines = distribution.scores(odds, with_spread=False)
    return [numbers.marked(" ".join(lines), odds)] if lines else []


def _about(turns: float, minutes: float | None) -> str:
    return numbers.minutes(minutes) if minutes else numbers.turns(turns)


def _length_in_short(odds: Odds) -> list[str]:
    length = ended_length(odds)
    if length is None:
        return []
    duration = _about(length.mean(), minutes_of(odds))
    return [(say.LENGTH if always_ends(odds) else say.LENGTH_IF_IT_ENDS)(duration=duration)]


def _fix_in_short(found: Review) -> list[str]:
    fix = found.fix
    if fix is None or (isinstance(fix, Tuning) and fix.changes is None):
        return [say.NO_FIX_FOUND()] * found.needs_fix
    if isinstance(fix, Balance):
        lines = [numbers.marked(balance.advice(fix), fix)]
    else:
        lines = [tune.what_to_do(fix), *tune.effects(fix)[:1]]
    return [" ".join([*_team_aim(found.odds), *lines, *_stand_in(found)])]


def _stand_in(found: Review) -> list[str]:
    """Where a change that was tried is too large for best play, all are compared with random choices."""
    change = found.rule_change
    notes = change.before.notes if change else found.odds.notes
    return [(say.FOR_BEGINNERS if found.verdict_changes else say.WITH_RANDOM_CHOICES)()] * (RANDOM_FOR_BEST in notes)


def _team_aim(odds: Odds) -> list[str]:
    least, most = (numbers.number(100 * (TEAM_GOAL + reach)) for reach in (-TEAM_REACH, TEAM_REACH))
    return [say.TEAM_RANGE(least=least, most=most)] if hooks.is_cooperative(odds.game) and odds.no_winner else []


def _page(found: Review) -> list[Block]:
    odds = found.odds
    blocks: list[Block] = [
        " ".join(without_tips([*findings.length(odds), *findings.choices(odds)])),
        *([] if is_for_score(odds) else [common.odds_figure(odds)]),
        *([_score_figure(odds)] if found.has_score else []),
        *([] if has_fixed_length(odds) else [common.length_figure(odds)]),
    ]
    if found.with_good:
        blocks += [*_with_good(found), _random_and_good(odds, found.with_good)]
    if found.by_players:
        lines = [Line.of(*setup) for setup in found.by_players]
        blocks.append(lines_table(lines, stem(odds.game, "players"), say.AT_A_GLANCE()))
    if odds.stuck:
        states = findings.stuck_positions(odds).items()
        data = [
            {"state": text, "chance": chance, "state_text": words.of_state(odds.game, state)}
            for (text, chance), state in zip(odds.stuck, odds._stuck_states, strict=True)
        ]
        header = say.STATE(), say.OF_ALL_GAMES()
        blocks.append(
            Table(stem(odds.game, "stuck"), say.STUCK_STATES(), [header, *states], data, numbers.source_note(odds))
        )
    if found.skill:
        verdict = " ".join([skill.verdict(found.skill), *skill.on_the_expert(found.skill)])
        blocks += [Heading(say.CHOICES()), numbers.marked(verdict, found.skill)]
    blocks += [Heading(say.THE_FIX()), *_fix_in_short(found), " ".join(_more_on_the_fix(found))]
    return [block for block in blocks if block]


def _random_and_good(random: Odds, good: Odds) -> Table:
    ways = {say.RANDOM_PLAY(): random, say.GOOD_PLAY(): good}
    # Under the table, a sentence on how one row's choices are made would seem to be about both.
    lines = [replace(Line.of(odds, Setup(odds.game, {}, variant=way)), choices=[]) for way, odds in ways.items()]
    return lines_table(lines, stem(good.game, "good-play"), say.RANDOM_AND_GOOD())


def _more_on_the_fix(found: Review) -> list[str]:
    """What the first screen leaves out."""
    odds, fix = found.odds, found.fix
    if odds.allies:
        return findings.allies(odds)
    if not found.needs_fix:
        return (
            [*_team_aim(odds), say.NO_FIX_NEEDED(), *_stand_in(found)]
            if is_judged_by_wins(odds)
            else [say.SCORE_NOT_JUDGED()]
        )
    if fix is None:
        return [say.NOTHING_TO_TRY()]
    if isinstance(fix, Balance):
        return balance.effects(fix)
    if fix.changes is None:
        return [tune.what_to_do(fix)]
    return [*tune.effects(fix)[1:], *tune.in_vain(fix), *tune.other_way(fix)] or without_tips(tune.method(fix))


def _by_players(found: Review) -> list[Section]:
    odds = found.odds
    table, finding = common.odds_table(odds), findings.fairness(odds)
    blocks: list[Block] = [table]
    if lines := [Line.of(*setup) for setup in found.by_players]:
        blocks = [replace(table, caption=f"{labels.size_of(odds.game)}: {table.caption}")]
        finding = f"{finding} {say.FOR_PLAYERS(odds.players)}"
        first = "team_win" if hooks.is_cooperative(odds.game) else "gap"
        blocks += [lines_figure(lines, stem(odds.game, f"players-{key}"), key) for key in (first, "mean")]
    return [Section(say.BY_PLAYERS() if lines else say.AT_A_GLANCE(), blocks, finding)]


def _fix_in_full(found: Review) -> list[Section]:
    game, blocks = found.odds.game, list[Block]()
    for result, topic, caption, height in (
        (found.head_start, "head-start", say.HEAD_STARTS, 3.7),
        (found.rule_change, "changes", say.CHANGES_TRIED, tune.PLOT_HEIGHT),
    ):
        if result:
            blocks += [
                result_table(result, stem(game, topic), caption()),
                result_figure(result.plot, stem(game, topic), height),
            ]
    return [Section(say.CHANGES_TRIED(), blocks, say.CHANGES_FINDING())] if blocks else []


def _choices(found: Review) -> list[Section]:
    if not found.skill:
        return []
    name = stem(found.odds.game, "skill")
    blocks: list[Block] = [result_table(found.skill, name, say.STRATEGIES()), result_figure(found.skill.plot, name)]
    finding = " ".join(skill.on_the_child(found.skill))
    return [Section(say.CHOICES(), blocks, finding and numbers.marked(finding, found.skill))]


def _score_figure(odds: Odds) -> Figure:
    return result_figure(partial(distribution.plot_scores, odds), stem(odds.game, "score"))


def _scores(found: Review) -> list[Section]:
    if not found.has_score:
        return []
    odds = found.odds
    rows, data = distribution.table(odds), distribution.rows(odds)
    table = Table(stem(odds.game, "scores"), scored.SCORES(), rows, data, numbers.source_note(odds))
    means = " ".join(distribution.mean_score(odds, side) for side in range(len(odds.score)))
    return [Section(scored.SCORES(), [table], means)]


def _events(odds: Odds) -> list[Section]:
    if not odds.events:
        return []
    rows = [
        (say.EVENT(), say.PER_GAME_STUCK_TOO() if odds.unfinished else say.PER_GAME()),
        *((game_words(odds.game, name), numbers.amount(mean, 2)) for name, mean in odds.events.items()),
    ]
    data = [
        {"event": name, "mean": mean, "method": odds.method, "event_text": game_words(odds.game, name)}
        for name, mean in odds.events.items()
    ]
    table = Table(stem(odds.game, "events"), say.EVENTS(), rows, data, numbers.source_note(odds))
    return [Section(say.EVENTS(), [table], " ".join(findings.events(odds)))]


def _places(found: Review) -> list[Section]:
    if not found.events:
        return []
    section = common.events_section(found.events)
    return [replace(section, blocks=[*common.events_blocks(found.events), *section.blocks])]


def _feelings(found: Review) -> list[Section]:
    if not found.feelings:
        return []
    name = stem(found.odds.game, "feelings")
    table = result_table(found.feelings, name, say.MEASURES())
    blocks: list[Block] = [replace(table, note=f"{table.note} {numbers.source_note(found.feelings)}")]
    blocks.append(result_figure(found.feelings.plot, name))
    finding = " ".join(feelings.decided(found.feelings))
    if finding and found.feelings.are_estimates:
        finding = numbers.marked(f"{say.WITH_GOOD_PLAY()} {finding}", found.feelings)
    return [Section(say.FEELINGS(), blocks, finding)]


def _rules_used(found: Review) -> list[Section]:
    if not found.coverage:
        return []
    passages = coverage.passages(found.coverage)
    blocks: list[Block] = [*[Bullets(passages)] * bool(passages), say.WHAT_IS_COVERED()]
    return [Section(say.RULES_USED(), blocks, coverage.verdict(found.coverage))]


def comparison(variants: Mapping[str, Game], effort: Effort) -> Chapter:
    solved = Evaluator(effort).answers(setups_in(variants, {}), lambda odds, setup: (odds, setup))
    lines = [Line.of(*pair) for pair in solved]
    together = all(line.cooperative for line in lines)
    figures = [lines_figure(lines, f"compared-{key}", key) for key in ("team_win" if together else "gap", "mean")]
    return Chapter(
        game=solved[0][0].game,
        advice=_best_variants({setup.variant: odds for odds, setup in solved}),
        sections=[],
        page=[lines_table(lines, "compared", say.COMPARISON()), *figures],
        title=say.COMPARISON(),
        short_title=say.COMPARISON_SHORT(),
    )


def _best_variants(variants: Mapping[str, Odds]) -> list[str]:
    ending = {name: odds for name, odds in variants.items() if always_ends(odds)}
    rivals = {name: odds for name, odds in ending.items() if not (hooks.is_cooperative(odds.game) or odds.allies)}
    lines = []
    if rivals:
        name = min(rivals, key=lambda name: rivals[name].gap)
        lines.append(
            numbers.marked(
                Wording.of_odds(rivals[name])(say.FAIREST)(variant=name, gap=numbers.points(rivals[name].gap)),
                rivals[name],
            )
        )
    elif ending and not any(odds.allies or is_for_score(odds) for odds in ending.values()):
        name = max(ending, key=lambda name: team_win(ending[name]))
        often = numbers.how_often(team_win(ending[name]))
        lines.append(numbers.marked(say.EASIEST(variant=name, often=often), ending[name]))
    if ending:
        are_timed = all(has_clock(odds.game) for odds in ending.values())
        name = min(ending, key=lambda name: (are_timed and minutes_of(ending[name]), ending[name].length.mean()))
        duration = numbers.turns_and_time(ending[name].length.mean(), minutes_of(ending[name]))
        lines.append(numbers.marked(say.QUICKEST(variant=name, duration=duration), ending[name]))
    stuck = [name for name in variants if name not in ending]
    return [*lines, say.NOT_ENDING(variants=listed(stuck))] if stuck else lines


def lines_table(lines: Sequence[Line], name: str, caption: str) -> Table:
    summary = compare.summary(lines)
    return Table(name, caption, summary.rows, compare.rows(lines), " ".join(without_tips(summary.findings)))


def lines_figure(lines: Sequence[Line], name: str, measure: str) -> Figure:
    return result_figure(partial(compare_plot.plot, lines, measure=measure), name, min(2.4 + 0.3 * len(lines), 12))
