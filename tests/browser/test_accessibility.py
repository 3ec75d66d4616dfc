"""axe-core on every page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGES = {  # and something that shows each to be ready
    "": ".canvas[aria-busy=false]",
    "compare": "[data-panel]",
    "gallery": ".thumbnail svg",
    "data": "text=training rows and",
    "margin": ".canvas[aria-busy=false]",
    "kernels": ".companion svg",
    "generalisation": ".companion svg",
    "solver": ".companion svg",
    "beyond": ".canvas[aria-busy=false]",
    "exercises": ".alone svg",
    "text": ".svm-pulls",
    "strings": ".alone svg",
    "trees": ".alone svg",
    "diffusion": ".companion svg",
}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_and_every_picture_has_a_description(new_page, address, scheme):
    page, found = new_page(color_scheme=scheme, reduced_motion="reduce"), []
    for name, ready in PAGES.items():
        page.goto(f"{address}/{name}")
        expect(page.locator(ready).first).to_be_visible()
        page.locator("[data-test-script-state=notRunning]").wait_for()
        page.wait_for_timeout(400)  # colours fade in
        results = Axe().run(page, context="[data-testid=stMain]").response
        found += [
            (name, violation["id"], node["html"][:150], node["failureSummary"][-200:])
            for violation in results["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        pictures = page.locator(":is(.plane, .panels) > svg:visible").all()
        assert pictures or name == "data"
        for picture in pictures:
            assert len(picture.get_attribute("aria-label")) > 30, name
    assert not found, "\n".join(map(str, found))
