"""A seeded monkey on the pages that Streamlit's own widgets drive. Every turn must take effect."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

TEXTS = ["", " ", "a", "aaaa aaaa", "(A b)", "((", "1/0", "$<b>", "0", "0,5", "2", "1e9"]
WIDGETS = (
    "[data-testid=stMain] :is(:is([role=radio]:not([aria-checked=true]), .stSlider input, "
    "textarea, .stTextInput input, .stSelectbox input, .stButton button):enabled, "
    ".stCheckbox label:has(:enabled)):visible, form input[type=text]"
)
IS_IN_FORM = "w => !!w.closest('form')"
PATIENCE = 180_000  # ms; a turn can start a search


class Runs:
    """The script's runs, read off the websocket: a quick one can leave no trace on the page."""

    def __init__(self, page):
        self.page, self.asked, self.answered = page, 0, 0
        page.on("websocket", self._listen)

    def _listen(self, socket):
        def sent(frame):
            self.asked += BackMsg.FromString(frame).HasField("rerun_script")

        def received(frame):
            message = ForwardMsg.FromString(frame)
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                self.answered = self.asked

        socket.on("framesent", sent)
        socket.on("framereceived", received)

    def wait_for(self, count):
        for _ in range(PATIENCE // 50):
            if self.answered == self.asked >= count:
                break
            self.page.wait_for_timeout(50)
        assert self.asked >= count, "The turn asked for no run."
        assert self.answered >= count, "The run never ended."
        expect(self.page.locator("[data-test-script-state=notRunning]")).to_have_count(1)
        unfinished = "[data-stale=true], [data-testid=stSkeleton]"
        expect(self.page.get_by_test_id("stMain").locator(unfinished)).to_have_count(0)


def turn(page, widget, random):
    kind, role, name = widget.evaluate("w => [w.type, w.role, w.ariaLabel ?? '']")
    if kind == "range":
        if widget.evaluate("w => w.value === w.min"):  # the widest search would take minutes
            widget.press("ArrowRight" if "Grid range" in name else "End")
        else:
            widget.press("Home")
    elif role == "combobox":
        widget.click()
        others = page.get_by_role("option", selected=False)
        expect(others.first).to_be_visible()
        others.nth(random.randint(min(4, others.count()))).click()
    elif kind in ("text", "textarea"):
        current = widget.input_value()
        widget.fill(text := random.choice([each for each in TEXTS if each != current]))
        expect(widget).to_have_value(text)
        widget.blur()
    else:
        widget.click()


@pytest.mark.parametrize("name", ["compare", "data", "exercises", "text", "strings", "trees"])
def test_no_widget_breaks_its_page(new_page, address, name):
    page, random = new_page(), np.random.RandomState(0)
    runs, widgets = Runs(page), page.locator(WIDGETS)
    page.goto(f"{address}/{name}")
    runs.wait_for(1)
    # `test_boards.py` walks the other pages further, with no browser.
    for number in range(20 if name in ("compare", "exercises") else 10):
        expect(widgets.first).to_be_visible()
        widget, asked = widgets.nth(random.randint(widgets.count())), runs.asked
        print(number, widget.evaluate("w => w.ariaLabel || w.textContent"))  # shown on a failure
        is_in_form = widget.evaluate(IS_IN_FORM)
        turn(page, widget, random)
        if is_in_form:  # which sends nothing until it is submitted
            page.get_by_role("button", name="Check").click()
        runs.wait_for(asked + 1)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert not re.search(r"\bnan\b", page.get_by_test_id("stMain").inner_text(), re.IGNORECASE)
