"""The tests of `test_decks.py`, in the site."""

import pytest
from playwright.sync_api import expect
from test_decks import (  # noqa: F401
    page,
    test_a_clicker_plays_questions_and_slides_keep_what_is_done_to_them,
    test_a_deck_is_gathered_arranged_edited_and_kept_through_a_reload,
    test_the_webber_lecture_is_given_with_the_keyboard_alone,
)


@pytest.fixture
def root(lab):
    return lab


def test_a_published_deck_has_an_address_and_a_still_for_what_needs_the_app(new_page, lab):
    tab = new_page()
    tab.goto(f"{lab}/deck/?deck=v1")
    expect(tab.get_by_label("Title of the deck")).to_have_value("Week 3")
    tab.get_by_role("button", name="Play from slide 3").click()
    expect(tab.locator(".slide .panels > svg")).to_be_visible()
    expect(tab.locator(".slide")).to_contain_text("needs the SVM Lab app")
    tab.goto(f"{lab}/deck/?deck=gone")
    expect(tab.get_by_test_id("deck-status")).to_have_text("There is no deck called “gone” here.")
