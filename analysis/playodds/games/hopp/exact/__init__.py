"""The exact solvers of Hopp und Hui!.

Between two slides only the pieces move, and in a slide only toys do. So the pieces' chain is solved once
(pieces.py, next_slide.py), and the game is then followed from slide to slide.

| word | meaning |
|---|---|
| position | every piece's step, seen from the mover: theirs first, then the others in turn order |
| entry | a position in which the last piece is on the ground, as it is after its slide; entries are numbered first |
| landing | who has slid, and into which entry; its number is `slider * entries + entry` |
| handful | the toys that one slide brings |
| pattern | all that matters of the toys for what is picked next, and for when a set is complete (patterns.py) |
| sandbox | a pattern, with each seat's toys in all (sandboxes.py); it is *live* if the game goes on |
| layer | the sandboxes after the same number of toys taken; every toy leads one layer on |
| option | one of the toys, or partners for a swap, that a seat can choose between |
| mask | a bit for each option that is best |
| mass | the chance of being somewhere |
| rewards | what is summed along the way: turns, getting stuck, and knock-offs |

forward.py moves mass through the layers, and backward.py works shares back through them. toddler.py has a shorter way.
"""
