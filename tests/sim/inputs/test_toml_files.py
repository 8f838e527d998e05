import pytest

from sim.errors import InputError
from sim.inputs.toml_files import comments_in, decoded

NAMES = ["Mill", "é", "ÄÖÜ", "Mill™", "£5 €", "Forêt d\u2019été"]
OTHER_SCRIPTS = ["Шахта", "炭鉱", "★★★", "a→b", "🐟"]


def short_files(names):
    return [
        f"{start}{name}{end}" for name in names for start in ("a=", "id,name\nzoo,") for end in ("", "\n")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_short_file_in_unicode_is_read_without_a_word(encoding, caplog):
    for text in ["", *short_files(NAMES + OTHER_SCRIPTS)]:
        assert decoded(text.encode(encoding), "f") == text
    assert caplog.messages == []


def test_a_short_file_in_windows_1252_is_read_and_said_to_be(caplog):
    texts = short_files(NAMES[1:])
    assert [decoded(text.encode("cp1252"), "f") for text in texts] == texts
    assert caplog.text.count("read as Windows-1252") == len(texts)


@pytest.mark.parametrize("raw", ["id,name\nzoo,Crème\n".encode("mac-roman"), "id,name\n".encode("utf-32")])
def test_another_encoding_is_refused(raw):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decoded(raw, "f")


def test_a_hash_in_a_string_is_no_comment():
    assert list(comments_in('a = "#1"\nb = """\n#2"""\nc = 3 # it\'s mine\n')) == [(4, "# it's mine")]
