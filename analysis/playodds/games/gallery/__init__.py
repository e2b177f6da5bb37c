"""Well-known games, and some of our own, as scripts. Each module stands alone, so that `playodds new` can copy it."""

from playodds.registry import Entry, Family

_SCRIPTS = {
    "pig": "pig:Pig",
    "shut-the-box": "shut_the_box:ShutTheBox",
    "orchard": "orchard:Orchard",
    "goose": "goose:Goose",
    "ur": "ur:Ur",
    "snakes-and-ladders": "snakes_and_ladders:SnakesAndLadders",
    "ludo": "ludo:Ludo",
    "card-race": "card_race:CardRace",
    "berry-trail": "berry_trail:BerryTrail",
    "magpies": "magpies:Magpies",
    "wolf-and-shepherds": "wolf_and_shepherds:WolfAndShepherds",
    "honey-pot": "honey_pot:HoneyPot",
    "liars-dice": "liars_dice:LiarsDice",
    "staircase": "staircase:Staircase",
    "mau-mau": "mau_mau:MauMau",
    "hopp-toddler-script": "hopp_toddler:HoppToddlerScript",
    "hopp-older-script": "hopp_older:HoppOlderScript",
}

FAMILY = Family(games=tuple(Entry(name, f"{__name__}.{rules}") for name, rules in _SCRIPTS.items()))
