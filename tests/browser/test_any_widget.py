"""A seeded monkey on the pages that Streamlit's own widgets drive."""

import re
from contextlib import suppress

import numpy as np
import pytest
from playwright.sync_api import Error, expect

TEXTS = ["", " ", "a", "aaaa aaaa", "(A b)", "((", "1/0", "$<b>", "0", "1e9"]
WIDGETS = (
    "[data-testid=stMain] :is([role=radio], .stCheckbox label, .stSlider input, textarea, "
    ".stTextInput input, .stNumberInput input, .stSelectbox input, .stButton button, "
    ".stFormSubmitButton button):enabled, [data-testid=stMain] .stCheckbox label"
)


def turn(page, widget, random):
    kind, role, name = widget.evaluate("w => [w.type, w.role, w.ariaLabel ?? '']")
    if kind == "range":  # the widest search would take minutes
        widget.press("Home" if random.randint(2) or "Grid range" in name else "End")
    elif role == "combobox":
        widget.click()
        expect(page.get_by_role("option").first).to_be_visible(timeout=1500)
        page.get_by_role("option").nth(
            random.randint(min(4, page.get_by_role("option").count()))
        ).click()
    elif kind in ("text", "number", "textarea"):
        widget.fill(
            TEXTS[random.randint(len(TEXTS))]
            if kind != "number"
            else random.choice(["0", "1000000"])
        )
        widget.blur()
    else:
        widget.click()


@pytest.mark.parametrize("name", ["compare", "data", "exercises", "text", "strings", "trees"])
def test_no_widget_breaks_its_page(new_page, address, name):
    page, random, turned = new_page(), np.random.RandomState(0), 0
    page.goto(f"{address}/{name}")
    page.set_default_timeout(1500)
    for _ in range(20):
        expect(page.locator(WIDGETS).first).to_be_attached()
        page.wait_for_timeout(150)
        page.locator("[data-test-script-state=notRunning]").wait_for(timeout=90_000)  # or it hangs
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert not re.search(
            r"\bnan\b", page.get_by_test_id("stMain").inner_text(timeout=15_000), re.IGNORECASE
        )
        with suppress(Error, AssertionError):  # the widget may have gone since it was counted
            widgets = page.locator(WIDGETS)
            turn(page, widgets.nth(random.randint(max(1, widgets.count()))), random)
            turned += 1
    assert turned >= 8
