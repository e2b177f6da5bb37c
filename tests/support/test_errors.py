import pickle

import pytest
from small_scripts import script

import playodds as po
from playodds.support.errors import Place


@pytest.mark.parametrize("kind", [po.InputError, po.TooLarge])
@pytest.mark.parametrize("args", [(), ("text",), ("two", 2)])
def test_a_plain_error_is_like_any_value_error(kind, args):
    copy = pickle.loads(pickle.dumps(kind(*args)))
    assert (type(copy), copy.args, str(copy)) == (kind, args, str(ValueError(*args)))


def test_an_error_is_worded_from_its_fields_and_keeps_them_in_another_process():
    error = po.TooLarge("Too big.", place=Place("a{0}.py", 3), state="at 1", remedy="Cut it", alternative="wait")
    copy = pickle.loads(pickle.dumps(error.within("In x, ")))
    assert copy.args == (str(copy),) == ("In x, a{0}.py, line 3, at 1: Too big. Cut it, or wait.",)
    assert (type(copy), copy.cause, copy.place.line) == (po.TooLarge, "Too big.", 3)
    assert str(copy.replace(place=None, remedy="")) == "In x, at 1: Too big. Wait."


def test_a_games_own_kind_of_error_keeps_its_words():
    class NoCard(po.InputError):
        def __init__(self, card):
            self.card = card

        def __str__(self):
            return f"no card {self.card}"

    def play(s, turn):
        raise NoCard(3)

    with pytest.raises(po.InputError, match=r"line \d+ .*: no card 3$"):
        po.solve(script(play))
