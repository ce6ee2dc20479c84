import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewapp.documents.quotes import locate

TEXT = (
    "4.2 The Tenant’s non-renewal notice must arrive 90 days before the end.\n"
    "INV-1041\t2031-01-05\t$1,800.00\t-250.00\t7.5%\n"
    "The café is not liable, save for fraud, for any loss."
)


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        pytest.param(
            "the tenant's nonrenewal  notice", "The Tenant’s non-renewal notice", id="style"
        ),
        pytest.param(
            "INV-1041 | 2031-01-05 | 1800.00", "INV-1041\t2031-01-05\t$1,800.00", id="bars"
        ),
        pytest.param("1041,2031-01-05,1800.00", "1041\t2031-01-05\t$1,800.00", id="commas"),
        pytest.param("250.00, 7.5", "-250.00\t7.5%", id="signs-are-shown"),
        pytest.param(
            "is not liable … any loss", "is not liable, save for fraud, for any loss", id="cut"
        ),
        pytest.param("the cafe\u0301 is", "The café is", id="decomposed-accent"),
    ],
)
def test_tolerates_spacing_and_punctuation(quote, found):
    assert locate(quote, TEXT).of(TEXT) == found


@pytest.mark.parametrize(
    "quote",
    [
        "must arrive 60 days before",
        "The café is liable",
        "$18.00",
        "$180,000",
        "800.00",
        "arrive 9",
        "enant’s non",
        "any loss … is not liable",
        "",
        " … ",
    ],
)
def test_never_tolerates_a_changed_word_or_digit(quote):
    assert locate(quote, TEXT) is None


def test_finds_a_later_occurrence():
    assert locate("fee 10", "fee 10, fee 10", start=1) == (8, 14)


@given(
    st.lists(st.from_regex(r"[a-z]{1,6}|[1-9][0-9]{0,3}", fullmatch=True), min_size=1), st.data()
)
def test_any_run_of_words_is_found_whatever_separates_them(words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    run = words[first : data.draw(st.integers(first + 1, len(words)))]
    text = " ".join(words)
    assert locate(" | ".join(run), text).of(text).replace(" ", "") == "".join(run)
