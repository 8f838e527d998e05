import pytest

from sim.errors import InputError
from sim.games.le_havre.cards.goods import ITEM_NAMES
from sim.games.typed import typed_goods


@pytest.mark.parametrize(
    ("text", "goods"),
    [
        ("2 fish and 1 franc", {"fish": 2, "franc": 1}),
        ("2 Francs, 1 Smoked  Fish", {"franc": 2, "smoked_fish": 1}),
        ("fi fi 3wood", {"fish": 2, "wood": 3}),
        ("1 hide + 2 bricks", {"hides": 1, "brick": 2}),
        ("nothing", {}),
    ],
)
def test_goods_are_read_as_people_type_them(text, goods):
    assert typed_goods(text, ITEM_NAMES) == goods


@pytest.mark.parametrize(
    "text", ["fish 2", "-1 fish", "1.5 fish", "2", "co", "gold", "2 3 fish", "a" * 5000 + "!"]
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(InputError):
        typed_goods(text, ITEM_NAMES)
