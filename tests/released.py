"""What a release offers to programs. Run with that release on the path to record it: `python tests/released.py`."""

import contextlib
import csv
import dataclasses
import inspect
import io
import json
import re
import tempfile
from pathlib import Path

import playodds as po
from playodds import registry
from playodds.cli import main
from playodds.model.keys import keys_of

EXAMPLES = Path(__file__).parents[1] / "docs/examples"
DATA = Path(__file__).parent / "data"
FLIGHTS = "heli-hopper --set track=[1,2,3,1] --flights {examples}/flights.csv"
OLDER = "hopp-older --set colours=[2,2] --set set_size=2 --set steps=2"
ORCHARD = "{examples}/first_orchard.py:FirstOrchard --set fruit=1"
PIG = "pig --set goal=4"
TEAM = "orchard --set fruit=1 --set raven=2"
SIMULATED = "--strategies random --memory 0.0000001 --games 200"
COMMANDS = ["odds", "compare", "recommend", "balance", "simulate", "check", "report", "feelings", "best", "sheet"]
COMMANDS += ["tune", "skill", "games", "new", "app"]
RUNS = [
    "odds hopp-toddler",
    "odds hopp-toddler --toys 1 --fractions",
    f"odds {OLDER}",
    f"odds {FLIGHTS}",
    f"odds {ORCHARD}",
    f"simulate {OLDER} --games 100",
    f"simulate {ORCHARD} --games 100",
    "compare hopp-toddler --toys 2-3 --vary occupied=knock,skip",
    "recommend hopp-toddler --minutes 10",
    f"recommend {OLDER} --toys 3-4",
    "balance hopp-toddler",
    f"balance {FLIGHTS}",
    "check hopp-toddler --games 1000",
    "feelings hopp-toddler",
    f"feelings {OLDER} --simulate --games 100",
    f"feelings {FLIGHTS}",
    f"best {OLDER} --take 1",
    f"best {OLDER} --players 3",
    f"report {ORCHARD} --games 100 --out {{out}}",
    f"odds {PIG}",
    f"odds {PIG} --strategies random,0.5 --fractions",
    f"odds {TEAM}",
    "odds {data}/bog.py",
    f"simulate {PIG} --strategies random --games 100",
    f"simulate {FLIGHTS} --games 100",
    f"compare {PIG} --vary strategies=best,random",
    "compare hopp-toddler {data}/bog.py",
    f"balance {PIG}",
    "tune hopp-toddler --toys 3 --vary steps=5,6 --minutes 10",
    f"tune {TEAM} --goal 0.7 --vary raven=2-5",
    f"skill {PIG}",
    f"skill {TEAM}",
    f"skill {OLDER}",
    f"check {PIG} --games 1000",
    f"feelings {PIG}",
    f"best {PIG} --rolls 2",
    f"best {PIG} --odds",
    f"balance {PIG} {SIMULATED}",
    f"feelings {PIG} {SIMULATED}",
]
REPORTS = [f"{PIG} --games 100", "hopp-toddler --games 100"]


def printed(command):
    text = io.StringIO()
    with tempfile.TemporaryDirectory() as out, contextlib.redirect_stdout(text):
        status = main([word.format(examples=EXAMPLES, data=DATA, out=out) for word in command.split()])
    assert status == 0, command
    return text.getvalue()


def arguments(function):
    """Each argument with how it is passed, and its default. Those that can go by position have their place."""
    found = []
    for place, own in enumerate(inspect.signature(function).parameters.values()):
        where = place if own.kind <= own.POSITIONAL_OR_KEYWORD else own.kind.name
        name = "_" if own.kind in (own.POSITIONAL_ONLY, own.VAR_KEYWORD, own.VAR_POSITIONAL) else own.name
        found.append(f"{name} {where} {'required' if own.default is own.empty else repr(own.default)}")
    return found


def offered_by(name):
    thing = getattr(po, name)
    if not inspect.isclass(thing):
        return arguments(thing)
    members = [member for member in dir(thing) if not member.startswith("_") and member not in dir(ValueError)]
    methods = [member for member in members if inspect.isfunction(getattr(thing, member))]
    found = members + [f"{method}: {own}" for method in methods for own in arguments(getattr(thing, method))]
    if dataclasses.is_dataclass(thing):
        found += [field.name for field in dataclasses.fields(thing)] + arguments(thing.__init__)
    return sorted(set(found))


def flags_of(command):
    return sorted(set(re.findall(r"\[(--[\w-]+)|\| (--[\w-]+)", printed(f"{command} --help"))))


def json_keys(data, path=""):
    if isinstance(data, list):
        return set().union(*(json_keys(item, f"{path}[]") for item in data))
    if isinstance(data, dict):
        return set().union(*({f"{path}.{key}"} | json_keys(item, f"{path}.{key}") for key, item in data.items()))
    return set()


def output_of(run):
    columns = next(csv.reader(io.StringIO(printed(f"{run} --csv"))))
    keys = json_keys(json.loads(printed(f"{run} --json")))
    # Which head starts a search has tried is its result, and no promise.
    return sorted(key for key in keys if not re.search(r"curve\.\d+$", key)) + [f"CSV {column}" for column in columns]


def tables_of(report):
    with tempfile.TemporaryDirectory() as out:
        printed(f"report {report} --out {out}")
        tables = {path.name: path.read_text(encoding="utf-8-sig") for path in sorted(Path(out).glob("*.csv"))}
    return [f"{name} {column}" for name, text in tables.items() for column in next(csv.reader(io.StringIO(text)))]


QUESTIONS = {
    "name": offered_by,
    "flags": lambda command: ["".join(flag) for flag in flags_of(command)],
    "run": output_of,
    "tables": tables_of,
    "keys": lambda game: list(keys_of(type(po.load(game)))),
}

if __name__ == "__main__":
    subjects = {"name": po.__all__, "flags": COMMANDS, "run": RUNS, "tables": REPORTS, "keys": registry.entries()}
    lines = (
        f"{json.dumps(f'{kind} {own}')}: {json.dumps(QUESTIONS[kind](own))}"
        for kind in subjects
        for own in subjects[kind]
    )
    print("{\n" + ",\n".join(lines) + "\n}")
