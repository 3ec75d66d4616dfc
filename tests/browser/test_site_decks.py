"""The tests of `test_decks.py`, in the site."""

import pytest
from test_decks import (  # noqa: F401
    page,
    test_a_clicker_plays_questions_and_slides_keep_what_is_done_to_them,
    test_a_deck_is_gathered_arranged_edited_and_kept_through_a_reload,
    test_the_webber_lecture_is_given_with_the_keyboard_alone,
)


@pytest.fixture
def root(lab):
    return lab
