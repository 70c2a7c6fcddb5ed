"""A course answers as a plain list of steps and their holders would, also once it has been through a snapshot."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from phasekeeper.domain.course import Course, run_of

NUMBERS = range(1, 25)


@st.composite
def plays(draw):
    """Mostly in order, as play is: some steps are struck, some amended, and a few inserted further back."""
    numbers = sorted(set(NUMBERS) - draw(st.sets(st.sampled_from(NUMBERS), max_size=12)))
    for at in draw(st.lists(st.integers(0, len(numbers) - 1), max_size=3)):
        numbers.insert(at, numbers.pop())
    return [(number, draw(st.sampled_from([number, number, 100, 70_000]))) for number in numbers]


def course_of(held):
    return msgspec.json.decode(msgspec.json.encode(Course().plus(run_of(*each) for each in held)), type=Course)


@given(plays())
def test_it_lists_its_steps_and_finds_each_holder(held):
    course = course_of(held)
    assert list(course.after(Course())) == held == list(reversed(course))[::-1]
    assert [course.holder(number) for number in range(26)] == [dict(held).get(number) for number in range(26)]


@given(plays())
def test_it_can_be_cut_at_any_step(held):
    course, numbers = course_of(held), [number for number, _ in held]
    for at, number in enumerate(numbers):
        before = course.before(number)
        assert (before, course.through(number)) == (course_of(held[:at]), course_of(held[: at + 1]))
        assert list(course.after(before)) == held[at:]
        assert course.previous(number) == before.last == course.back(len(held) - at) == [0, *numbers][at]
        assert course.begins_with(before)
        assert not before.begins_with(course)


@given(plays(), st.data())
def test_two_part_where_a_step_has_another_holder(held, data):
    at = data.draw(st.integers(0, len(held) - 1))
    course, other = course_of(held), course_of([*held[:at], (held[at][0], 200), *held[at + 1 :]])
    assert not course.begins_with(other)
    assert course.last_shared(other) == course_of(held[:at]).last
