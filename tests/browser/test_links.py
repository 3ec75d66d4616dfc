"""The address bar, and what survives Back, another page or a reload."""

import numpy as np
from actions import button, downloaded, enter, field, go_to, open_menu, open_state
from driver import Playground, box, link, linked
from gestures import SCENE
from playwright.sync_api import expect
from pytest import approx

from svm_lab.formats import document
from svm_lab.scene import sources
from svm_lab.scene.scene import Data, Learner, Scene


def scene_file(page):
    return document.from_json(downloaded(page.locator("[data-id=scene-file]"))[1])


def test_a_reload_and_another_user_see_the_same_picture(home, new_page):
    home.button("Sigmoid").click()  # the kernel whose warm starts depend most on history
    home.page.mouse.move(*home.pixel(-3, 2))
    home.page.mouse.down()
    home.page.mouse.move(*home.pixel(-2, 1.5), steps=8)
    home.page.mouse.up()
    linked(home.page, lambda scene: scene.data.points[-1][:2] == approx((-2, 1.5), abs=0.03))
    expect(home.points).to_have_count(101)
    home.settle()
    boundary = home.boundary.get_attribute("d")
    expect(Playground(new_page(), home.page.url).boundary).to_have_attribute("d", boundary)
    home.page.reload()
    expect(home.boundary).to_have_attribute("d", boundary)


def test_the_address_holds_the_last_finished_edit_while_the_next_is_under_way(two_points):
    page = two_points.page
    linked(page)
    box(two_points.plane)
    added, held, away = (two_points.pixel(*place) for place in ((2, 2), (1, 0), (1, -2)))
    page.mouse.click(*added)
    page.mouse.move(*held)  # sooner than the address bar follows an edit
    page.mouse.down()
    page.mouse.move(*away)
    assert linked(page, lambda scene: len(scene.data.points) == 3).data.points[1] == (1, 0, 1)
    page.mouse.up()
    linked(page, lambda scene: scene.data.points[1] == approx((1, -2, 1), abs=0.03))


def test_the_scene_stays_through_other_pages_back_and_a_reload_elsewhere(two_points):
    page = two_points.page
    entries = page.evaluate("history.length")
    exercise = page.locator(".exercise")
    open_menu(page, "points")
    box(two_points.plane)
    two_points.click(2, 2)
    go_to(page, "exercises")  # sooner than the address bar follows an edit
    expect(exercise).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_back()
    expect(two_points.points).to_have_count(3)
    two_points.button("Undo").click()
    expect(two_points.points).to_have_count(2)
    two_points.button("Redo").click()
    scene = linked(page, lambda scene: len(scene.data.points) == 3)
    page.go_forward()
    expect(exercise).to_be_visible()
    assert page.evaluate("history.length") == entries + 1

    page.reload()
    expect(exercise).to_be_visible()
    go_to(page, "playground")
    assert linked(page, lambda state: isinstance(state, Scene)) == scene


def test_a_bad_link_gets_a_message_and_the_default_scene(new_page, plain):
    page, token = new_page(), document.to_token(SCENE)
    for bad, message in (
        (token[:-9], "cut short or altered"),
        ("1." + "A" * 20_000, "longer than any"),
    ):
        Playground(page, f"{plain}/?scene={bad}")
        expect(page.get_by_role("alert")).to_contain_text(message)
        assert linked(page) == sources.default_scene()


def test_a_scene_too_large_for_a_link_is_offered_as_a_file_with_its_last_edit(home):
    X = np.random.RandomState(0).uniform(-3, 3, (1900, 2))
    scene = Scene(Data(sources.labelled(X, np.sign(X[:, 0]))), Learner("linear"))
    open_state(page := home.page, scene)
    expect(home.points).to_have_count(1900)
    expect(page.get_by_role("alert")).to_contain_text("too large for a link")
    assert "scene=" not in page.url
    open_menu(page, "share")
    assert scene_file(page) == scene
    page.get_by_label("C value").fill("0.25")  # with no click, which would close the menu
    assert scene_file(page).learner.C == 0.25


def test_share_points_at_a_published_site_once_it_is_told_where(alone):
    page, site = alone(SCENE).page, "https://example.org/my%20course/lab"
    open_menu(page, "share")
    button(page, "Site").click()
    enter(page, "Address of your site", "my site")
    expect(page.get_by_role("alert")).to_contain_text("“my site” is no web address")
    enter(page, "Address of your site", site.replace("%20", " "))
    button(page, "Embed").click()
    assert f'src="{link(site, SCENE)}' in field(page, "Embed").input_value()
    page.reload()
    open_menu(page, "share")
    expect(field(page, "Link")).to_have_value(link(site, SCENE))


def test_an_edit_just_before_a_slow_reload_is_kept(two_points):
    page = two_points.page
    box(two_points.plane)
    page.wait_for_timeout(600)  # the first link is written

    def answer_late(route):
        page.wait_for_timeout(1200)  # meanwhile the old page writes its edit to the address bar
        route.continue_()

    page.route(lambda url: "scene=" in url, answer_late, times=1)
    two_points.click(2, 2)
    page.reload()
    expect(two_points.points).to_have_count(3)
