from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from phasekeeper.tui.paint import Span, fit, wrap
from phasekeeper.tui.widgets.order import whole_words


def texts(lines):
    return ["".join(span.text for span in each).rstrip() for each in lines]


def test_a_full_stop_stays_with_the_bold_word_before_it():
    assert texts(wrap((Span("he is "), Span("stunned", "bold"), Span(". Next")), 13)) == ["he is", "stunned. Next"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab 鬼", max_size=30), max_size=5), st.integers(4, 20), st.integers(0, 6))
def test_wrapping_loses_nothing_and_keeps_to_the_width(parts, width, indent):
    lines = texts(wrap(tuple(map(Span, parts)), width, indent))
    assert "".join(lines).replace(" ", "") == "".join(parts).replace(" ", "")
    assert all(cell_len(each.lstrip()) <= width for each in lines)


def test_a_wide_name_is_cut_to_its_column():
    assert (fit("鬼武者の影", 6), fit("Ash", 5, right=True)) == ("鬼武 …", "  Ash")


def test_a_span_that_is_broken_keeps_its_look_and_target_and_brackets_stay_text():
    assert wrap((Span("hit "), Span("[b]Iron Maw[/]", "bold", 7)), 12, 2) == (
        (Span("hit "), Span("[b]Iron", "bold", 7)),
        (Span("  "), Span("Maw[/]", "bold", 7)),
    )


def test_tags_that_do_not_fit_leave_no_count_that_could_be_read_as_a_modifier():
    assert whole_words([("", "AB +4"), ("", "Broadsword")], 8) == "AB +4 …"
