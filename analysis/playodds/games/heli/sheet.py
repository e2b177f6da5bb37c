"""The command `sheet`: a blank sheet for test flights."""

from argparse import ArgumentParser, Namespace

from playodds.support.messages import Message

PILOT_COUNT = Message("The pilots are {names}; give 2 to {most} different names.")
SUMMARY = "A blank sheet for Heli Hopper's test flights."


def add_flags(command: ArgumentParser) -> None:
    command.epilog = "example:\n  playodds sheet Ada Ben --out flights.csv"
    command.add_argument("pilots", nargs="*", metavar="PILOT", help="names in seat order (default: child parent)")
    command.add_argument(
        "--out", metavar="FILE", help="a new .csv file to fill in, or .html to print (default: CSV on standard output)"
    )


def run(arguments: Namespace) -> str:
    from playodds.games.heli import messages as say
    from playodds.games.heli.flights.writing import blank_flights, require_different
    from playodds.games.heli.pilots import MOST_PILOTS
    from playodds.model.seating import checked_name
    from playodds.present.report.folder import write_new
    from playodds.support.errors import InputError, shown

    pilots = [checked_name(name) for name in arguments.pilots or (say.CHILD(), say.PARENT())]
    if not 2 <= len(pilots) <= MOST_PILOTS:
        raise InputError(PILOT_COUNT(names=shown(pilots), most=MOST_PILOTS))
    require_different(pilots)
    if arguments.out is None:
        return blank_flights(pilots)
    if arguments.out.lower().endswith((".html", ".htm")):
        write_new(arguments.out, _page(pilots).encode())
    else:
        write_new(arguments.out, blank_flights(pilots).encode("utf-8-sig"))
    return say.SHEET_IS_AT(path=arguments.out) + "\n"


def _page(pilots: list[str]) -> str:
    from playodds.games.heli import messages
    from playodds.games.heli.pilots import DEFAULT_LANDINGS
    from playodds.games.heli.words import spot_label
    from playodds.present.report.render import templates_for

    spots = {spot: spot_label(spot) for spot in DEFAULT_LANDINGS}
    return templates_for(__package__).get_template("sheet.html").render(pilots=pilots, spots=spots, words=messages)
