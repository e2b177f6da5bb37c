"""The command `sheet`: a blank sheet for test flights."""

from argparse import ArgumentParser, Namespace

SUMMARY = "A blank sheet for Heli Hopper's test flights."


def add_flags(command: ArgumentParser) -> None:
    command.epilog = "example:\n  playodds sheet Ada Ben --out flights.csv"
    command.add_argument("pilots", nargs="*", default=["parent", "child"], metavar="PILOT", help="names in seat order")
    command.add_argument(
        "--out", metavar="FILE", help="a new .csv file to fill in, or .html to print (default: CSV on standard output)"
    )


def run(arguments: Namespace) -> str:
    from playodds.games.heli.pilots import DEFAULT_LANDINGS, MOST_PILOTS, checked_name
    from playodds.present.labels import value_text
    from playodds.present.report.folder import write_new
    from playodds.present.report.render import templates_for
    from playodds.present.tables import csv_text
    from playodds.support.errors import InputError
    from playodds.support.values import folded

    pilots = [checked_name(name) for name in arguments.pilots]
    if not 2 <= len(set(map(folded, pilots)) - {""}) == len(pilots) <= MOST_PILOTS:
        raise InputError(f"The pilots are {value_text(pilots)}; give 2 to {MOST_PILOTS} different names.")
    # The counts start at 0, because an empty count means one launch.
    blank = csv_text(
        [{"pilot": p, "landing": s, "count": 0, "flight": "normal"} for p in pilots for s in DEFAULT_LANDINGS]
    )
    if arguments.out is None:
        return blank
    if arguments.out.lower().endswith((".html", ".htm")):
        page = templates_for(__package__).get_template("sheet.html").render(pilots=pilots, spots=list(DEFAULT_LANDINGS))
        write_new(arguments.out, page.encode())
    else:
        write_new(arguments.out, blank.encode("utf-8-sig"))
    return f"The sheet is at {arguments.out}\n"
