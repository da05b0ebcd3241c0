import pytest

from durak_tui.protocol.names import name_key, tidy_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Inés", "Ine\u0301s"),
        ("Ana", "A\u200bna"),
        ("Ana", "\u0410na"),
        ("Bepa", "Вера"),
        ("Bill", "BiII"),
        ("Ana", "ＡＮＡ\ufe0f"),
        ("Ana B", " ana\u00a0\u2060 b"),
    ],
)
def test_names_that_look_the_same_have_one_key(one, other):
    assert name_key(one) == name_key(other)


def test_names_that_differ_are_kept_as_they_are():
    names = ["Inés", "Ines", "Аня", "Anya", "Иван", "Йван", "李", "👩\u200d🚀", "[/]"]
    assert [tidy_name(name) for name in names] == names
    assert len({name_key(name) for name in names}) == len(names)


@pytest.mark.parametrize("name", [" ", "\u200b", "\u3164\u2800", "\u200d\ufe0f", "\u0301"])
def test_a_name_with_nothing_visible_is_none(name):
    assert tidy_name(name) == ""
