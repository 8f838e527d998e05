import pytest

from sim.errors import InputError
from sim.formats import DamagedFileError, format_fault, parse_stored


@pytest.mark.parametrize("found", [1, 2, "1", 2.0])
def test_a_known_format_is_read_however_it_is_written(found):
    assert format_fault(found, 2) is None


@pytest.mark.parametrize("found", [3, "3", 3.0])
def test_a_newer_format_says_to_upgrade(found):
    assert "newer format 3, and this portsim reads up to format 2. Upgrade" in format_fault(found, 2)


@pytest.mark.parametrize("found", [0, -1, 1.5, True, None, "one", [1]])
def test_anything_else_is_no_format(found):
    assert "whole number from 1" in format_fault(found, 2)


@pytest.mark.parametrize(
    ("content", "message", "is_damaged"),
    [
        (b"", "is empty. Mend it", True),
        (b"\0" * 9, "is empty", True),
        (b'{\n "for', "line 2: the file is damaged", True),
        (b'{"format": 1, "seed": \xff', "is damaged", True),
        (b"my notes", "not written by portsim", False),
        (b"[" * 100_000, "not written by portsim", False),
        (b'{"format": 1, "miles": 5}', "not written by portsim", False),
        (b'{"format": 2}', "newer format 2", False),
    ],
    ids=range(8),
)
def test_a_stored_file_is_refused_with_its_cause(content, message, is_damaged):
    with pytest.raises(InputError, match=f"^a.json: .*{message}") as refusal:
        parse_stored(content, "a.json", 1, {"seed"}, "Mend it.")
    assert isinstance(refusal.value, DamagedFileError) == is_damaged
