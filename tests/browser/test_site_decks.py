"""The tests of `test_decks.py`, in the site."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from test_decks import (  # noqa: F401
    page,
    test_a_clicker_plays_questions_and_slides_keep_what_is_done_to_them,
    test_a_deck_is_gathered_arranged_edited_and_kept_through_a_reload,
    test_the_browser_says_what_no_file_holds_and_asks_before_losing_it,
    test_the_webber_lecture_is_given_with_the_keyboard_alone,
)


@pytest.fixture
def root(lab):
    return lab


def test_a_published_deck_is_a_player_with_no_notes_and_no_solved_thumbnail(new_page, lab):
    tab = new_page()
    tab.goto(f"{lab}/deck/?deck=v1")
    expect(tab.get_by_role("heading", name="Week 3")).to_be_visible()
    expect(tab.locator(".cards-in-order")).to_have_attribute("aria-busy", "false")
    question = tab.locator(".card").first
    expect(question.locator("[data-role=class-0]")).to_be_attached()
    assert not re.search("boundary|[sS]upport vector", question.inner_html())
    expect(tab.locator(".deck :is(input, textarea):visible")).to_have_count(0)
    offered = tab.locator(".deck button:not(.panels):visible").all_inner_texts()
    assert offered == ["New deck", "Open file", "Play"]
    assert not Axe().run(tab, context="main").response["violations"]
    tab.get_by_role("button", name="Play", exact=True).click()
    expect(tab.locator(".slide [data-point]")).to_have_count(2)
    assert tab.locator(".remote button:visible").all_inner_texts()[2:] == ["Reset slide", "Stop"]
    assert not re.search("Take a vote|ask the room", tab.locator(".deck").inner_html())
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Play from slide 3").click()
    expect(tab.locator(".slide .panels > svg")).to_be_visible()
    expect(tab.locator(".slide")).to_contain_text("needs the SVM Lab app")
    tab.goto(f"{lab}/deck/?deck=gone")
    expect(tab.get_by_test_id("deck-status")).to_have_text("There is no deck called “gone” here.")
    tab.get_by_role("combobox", name="Deck").select_option("ready webber")
    tab.get_by_role("button", name="Edit a copy").click()
    expect(tab.get_by_label("Notes of slide 1", exact=True)).to_have_value("")
