"""axe-core on every page."""

from axe_playwright_python.sync_playwright import Axe
from contents import every_page
from engines import Chromium
from playwright.sync_api import expect

RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
NO_FADES = "* { transition: none !important; }"


def test_axe_finds_nothing_serious_and_every_picture_has_a_description(new_page, address):
    page, found = new_page(), []
    for name in every_page(Chromium(page), address):
        page.add_style_tag(content=NO_FADES)
        for scheme, rules in RULES.items():
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
            page.locator("[data-test-script-state=notRunning]").wait_for()
            options = {"resultTypes": ["violations"], **rules}
            results = Axe().run(page, context="[data-testid=stMain]", options=options).response
            found += [
                (name, scheme, violation["id"], node["html"][:150], node["failureSummary"][-200:])
                for violation in results["violations"]
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
        page.emulate_media(color_scheme="light")
        pictures = page.locator(":is(.plane, .panels) > svg:visible")
        labels = pictures.evaluate_all("all => all.map((each) => each.ariaLabel)")
        assert labels or name == "data"
        assert all(len(label) > 30 for label in labels), name
    assert not found, "\n".join(map(str, found))
