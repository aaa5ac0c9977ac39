import pytest

import wekabridge as wb
from wekabridge.errors import DataError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Not  good!", -3),
        ("good, not good", -2),
        ("Why not? Good.", 1),
        ("I can\u2019t", -1),
        ("won't", -2),
        ("A+, :-)", 9),
        ("good :-).", 6),
    ],
)
def test_every_entry_matches(text, expected):
    lexicon = wb.text.Lexicon({"good": 1, "not good": -3, "can't": -1, "won\u2019t": -2, "a+": 4, ":-)": 5})
    assert lexicon.score(text) == expected


def test_leading_line_without_a_tab_counts_or_raises(write_file):
    lexicon = wb.text.Lexicon(write_file("good 3\nnot bad,1.5\nawful\t-2\n", "lexicon.txt"))
    assert lexicon.scores == {"good": 3, "not bad": 1.5, "awful": -2}
    for entry in ("good", "very good"):
        with pytest.raises(DataError, match="line 1"):
            wb.text.Lexicon(write_file(f"{entry}\nawful\t-2\n", "lexicon.txt"))
