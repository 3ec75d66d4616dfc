"""The worked solution and the Exercises page."""

import io
import zipfile

from driver import Playground, box, link, linked
from playwright.sync_api import expect

from svm_lab.exercises import topics
from svm_lab.scenes.exercise import Exercise


def test_snapped_points_get_an_exact_solution_to_download(two_points):
    page = two_points.page
    page.get_by_label("Snap to grid").check()
    expect(two_points.plane.locator("[data-role=grid]")).to_have_count(1)
    two_points.click(0.2, 1.7)
    assert linked(page, lambda scene: scene.data.points[-1] == (0, 2, 1))
    two_points.button("Worked solution").click()
    expect(page.get_by_role("dialog")).to_contain_text("7. The check")
    expect(page.locator(".katex-error")).to_have_count(0)
    with page.expect_download() as started:
        two_points.button("Download as LaTeX").click()
    assert r"f(x) = x_1 + \tfrac{1}{2}x_2" in started.value.path().read_text()


def test_too_many_points_get_a_reason_and_an_example(home):
    home.button("Worked solution").click()
    expect(home.page.get_by_role("dialog")).to_contain_text("up to 12 points")
    home.button("Open a small example").click()
    expect(home.page.get_by_role("dialog")).to_contain_text("7. The check")
    expect(Playground(home.page).points).to_have_count(4)


def test_a_mistake_is_named_and_drawn_then_hint_solution_and_a_right_answer(new_page, address):
    page = new_page()
    page.goto(link(address, Exercise("line", 1), "exercises"))  # w = (−1, −1), b = −1

    def answer(*texts):
        boxes = page.get_by_test_id("stForm").get_by_role("textbox")
        expect(boxes).to_have_count(4)
        for index, text in enumerate(texts):
            boxes.nth(index).fill(text)
        page.get_by_role("button", name="Check").click()

    answer("-2", "-2", "-2", "1")
    expect(page.locator(".svm-alert")).to_contain_text("Right line, wrong scale")
    expect(page.locator("path[data-role=own]")).to_have_count(1)
    expect(page.get_by_role("button", name="Worked solution")).to_have_count(0)
    answer("-1", "-1,0", "-2/2", "**x**")
    expect(page.locator(".svm-alert")).to_contain_text("cannot stand there")
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="Worked solution").click()
    expect(page.get_by_text("Solving them gives")).to_be_visible()
    answer("-1", "-1,0", "-2/2", "2/sqrt(2)")
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()
    page.get_by_role("button", name="New variant").click()
    assert linked(page, lambda state: state.seed != 1).topic == "line"
    expect(page.get_by_text("Right.", exact=True)).to_have_count(0)


def test_support_vectors_are_picked_on_the_picture(new_page, address):
    page, problem = new_page(), topics.problem("support", 3)
    page.goto(link(address, Exercise("support", 3), "exercises"))
    for count, i in enumerate(problem.key["points"], start=1):
        x, y, _ = problem.scene.data.points[i]
        left, top, width, height = box(page.locator(".alone .frame")).values()
        page.mouse.click(left + (x + 4) / 8 * width, top + (3 - y) / 6 * height)
        expect(page.locator(".st-key-exercise button[aria-pressed=true]")).to_have_count(count)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("Right.", exact=True)).to_be_visible()


def test_every_topic_typesets_and_a_worksheet_downloads(new_page, address):
    page = new_page()
    page.goto(f"{address}/exercises")
    for topic, kind in topics.TOPICS.items():
        page.get_by_role("combobox", name="Exercise").click()
        page.get_by_role("option", name=kind.title).click()
        linked(page, lambda state, topic=topic: state.topic == topic)
        expect(page.get_by_text("Answer.", exact=True)).to_have_count(0)
        page.get_by_role("button", name="Hint").click()
        page.get_by_role("button", name="Worked solution").click()
        expect(page.get_by_text("Answer.", exact=True)).to_be_visible()
        expect(page.locator(".katex-error")).to_have_count(0)
    page.get_by_role("button", name="Worksheet").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the zip").click()
    names = zipfile.ZipFile(io.BytesIO(started.value.path().read_bytes())).namelist()
    assert {"questions.tex", "answers.tex", "figures/02-line.pdf"} <= set(names)
