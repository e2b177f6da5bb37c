"""Hopp und Hui!: the rules are in toddler.py and older.py."""

from playodds.registry import Entry, Family

FAMILY = Family(
    games=(
        Entry(
            "hopp-toddler",
            f"{__name__}.toddler:HoppToddler",
            engine=f"{__name__}.engines:ToddlerEngine",
            chapter=f"{__name__}.chapters.toddler:chapter",
            adviser=f"{__name__}.advice:ToddlerAdviser",
            controls=f"{__name__}.controls:TODDLER",
        ),
        Entry(
            "hopp-older",
            f"{__name__}.older:HoppOlder",
            engine=f"{__name__}.engines:OlderEngine",
            chapter=f"{__name__}.chapters.older:chapter",
            adviser=f"{__name__}.advice:OlderAdviser",
            controls=f"{__name__}.controls:OLDER",
            not_rules=("picks", "swaps"),
            spellings={"colors": "colours"},
        ),
    ),
    examples={
        "odds": "hopp-toddler --players 3 --toys 9",
        "compare": "hopp-toddler --players 2-4 --toys 6-12",
        "recommend": "hopp-toddler --players 3 --goal winner",
        "check": "hopp-older --seed 7",
        "report": "hopp-toddler --out report",
        "feelings": "hopp-toddler --players 4",
        "best": 'hopp-older --seat 1 --hands "[[2,0,0,0],[0,3,0,0]]" --take 1',
    },
)
