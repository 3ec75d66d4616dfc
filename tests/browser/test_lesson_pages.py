"""The lessons' own pictures and controls: handles, charts, the player and exports."""

from actions import turn_to_step
from driver import Playground, link, linked
from hands import PAIR, Mouse
from playwright.sync_api import expect
from pytest import approx

from svm_lab.demos.generalisation import shattering
from svm_lab.demos.kernels import lifting, own_kernel
from svm_lab.demos.margin import duality, lagrangian, margin
from svm_lab.demos.slack import slack
from svm_lab.demos.solver.smo import SMO
from svm_lab.demos.step import with_changes
from svm_lab.formats import open_saved
from svm_lab.formats.document import with_view
from svm_lab.scene.scene import Scene

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"


def test_a_demo_has_things_to_try_a_reset_its_neighbours_and_a_way_to_its_chapter(new_page, plain):
    canvas = Mouse(page := new_page(), plain, slack.OUTLIER.start)
    canvas.click(3.5, -1)
    canvas.button("Try this").click()
    canvas.button("Take the odd plum away").click()
    expect(canvas.points).to_have_count(12)
    canvas.button("Undo").click()
    expect(canvas.points).to_have_count(14)

    canvas.button("Freeze").click()
    turn_to_step(page, slack.LOSS)
    expect(canvas.readout("Hinge loss")).to_have_text("1.6")  # neither frozen, nor the other's
    expect(canvas.button("Freeze")).to_be_visible()
    expect(canvas.points).to_have_count(13)
    turn_to_step(page, slack.OUTLIER)
    expect(canvas.points).to_have_count(14)
    canvas.button("Reset").click()
    linked(page, lambda state: state == slack.OUTLIER.start)
    canvas.button("Read about it").click()
    page.wait_for_url("**/course?chapter=slack*")

    Playground(page, f"{link(plain, slack.OUTLIER.start)}&embed=true")
    expect(canvas.button("Try this")).to_be_visible()
    expect(canvas.button("Read about it")).to_have_count(0)  # an embed has no other page


def test_in_present_mode_the_line_drops_down_and_the_formula_stays(new_page, plain):
    state = with_view(slack.OUTLIER.start, present=True, title="Week 3")
    canvas = Mouse(page := new_page(), plain, state)
    canvas.button("Try this").click()
    expect(action := canvas.button("Take the odd plum away")).to_be_in_viewport(ratio=1)
    canvas.click(-3.5, 0)  # which only closes it
    canvas.button("Try this").click()
    expect(canvas.points).to_have_count(13)
    action.click()
    expect(action).to_be_hidden()
    view = linked(page, lambda state: len(state.scene.data.points) == 12).scene.view
    assert (view.present, view.title) == (True, "Week 3")

    canvas.open(with_view(lagrangian.SUBSTITUTION.start, present=True))
    formula = page.locator(".lesson > .formula")
    expect(formula).to_be_hidden()
    canvas.button("Formula").press("Enter")
    expect(formula.locator(".katex-html")).to_be_in_viewport(ratio=1)
    plane = canvas.box(canvas.plane)
    assert formula.bounding_box()["y"] >= plane["y"] + plane["height"]
    canvas.button("Question").press("Enter")
    canvas.button("Show the picture for this question").click()
    page.locator(".question [data-choice]").first.click()  # it falls
    expect(page.locator(".verdict[data-right=true]")).to_be_visible()
    page.keyboard.press("Escape")
    canvas.button("Next →").press("Enter")
    expect(formula).to_contain_text("max")


def test_the_offer_of_the_course_holds_still_under_a_gesture_and_needs_no_storage(new_page, plain):
    (page := new_page()).add_init_script(NO_STORAGE)
    canvas = Mouse(page, plain, PAIR)
    before = canvas.box(canvas.plane)
    canvas.click(-3, 2.5)
    expect(canvas.points).to_have_count(3)
    assert canvas.box(canvas.plane) == before
    canvas.button("No, thanks").click()
    expect(page.locator(".offer")).to_have_count(0)
    Playground(page, f"{plain}/?embed=true")
    expect(page.locator(".offer")).to_have_count(0)


def test_ones_line_moves_by_mouse_and_keyboard_and_the_points_can_be_taken_along(new_page, plain):
    canvas = Mouse(page := new_page(), plain, margin.START)
    canvas.drag(margin.START.start, (-1.8, 2.4))
    state = linked(page, lambda state: state.start != margin.START.start)
    assert state.start == approx((-1.8, 2.4), abs=0.03) and state.scene == margin.START.scene
    canvas.plane.focus()
    canvas.press("h h ArrowRight")
    linked(page, lambda state: state.end == (1.4, -2.4))
    expect(canvas.boundary).to_have_count(0)
    canvas.button("Reveal the optimum").click()
    expect(canvas.readout("Best width")).to_have_text("1.7")

    canvas.click(3, -2)
    expect(canvas.points).to_have_count(13)
    turn_to_step(page, duality.DUAL)
    canvas.settle()
    expect(canvas.points).to_have_count(12)  # each demo has its own
    canvas.click(3, -2)
    expect(canvas.points).to_have_count(13)
    canvas.settle()
    canvas.button("Delete all other points").click()
    expect(canvas.points).to_have_count(3)
    canvas.button("Undo").click()
    canvas.button("To Playground").click()
    assert len(linked(page, lambda state: isinstance(state, Scene)).data.points) == 13


def test_points_stay_on_their_line_the_3d_view_turns_and_a_typed_kernel_is_judged(new_page, plain):
    canvas = Mouse(page := new_page(), plain, lifting.LINE.start)
    canvas.click(1.6, 2)
    state = linked(page, lambda state: len(state.scene.data.points) == 10)
    assert state.scene.data.points[-1] == approx((1.6, 0, 1), abs=0.03)

    turn_to_step(page, lifting.SPACE)
    view = canvas.box(page.locator(".turns"))
    x, y = view["x"] + 200, view["y"] + 100
    canvas.drag_pixels((x, y), (x - 60, y + 40))
    linked(page, lambda state: (state.turn, state.tilt) == (60, 38))

    turn_to_step(page, own_kernel.OWN)
    line = page.get_by_label("K(u, v) =")
    for formula, words, boundaries in (
        ("<b>(1 + u.v", "“<” cannot stand there", 0),
        ("(1 + u.v)^3", "no proof", 1),
        ("abs(u - v)", "No kernel: the matrix of the 2 ringed points", 0),
    ):
        line.fill(formula)
        line.press("Enter")
        expect(canvas.note).to_contain_text(words)
        expect(canvas.boundary).to_have_count(boundaries)
    line.fill("1+" * 61)
    line.press("Enter")
    expect(page.get_by_text("at most 120 characters")).to_be_visible()
    typed = linked(page, lambda state: state.formula == "abs(u - v)")
    canvas.open(own_kernel.OWN.start)
    canvas.open(typed)
    expect(line).to_have_value("abs(u - v)")


def test_a_chart_tells_and_sets_c_and_exports_as_a_figure_that_reopens(new_page, plain):
    canvas = Mouse(page := new_page(), plain, slack.PATH.start)
    frame = canvas.box(page.locator(".companion .frame"))
    page.mouse.click(frame["x"] + 6, frame["y"] + 20)
    state = linked(page, lambda state: state.scene.learner.C < 0.002)
    expect(canvas.readout("Support vectors")).to_have_text("60")
    canvas.settle()
    page.mouse.move(frame["x"] + 8, frame["y"] + 20)
    expect(page.locator(".companion .tooltip")).to_contain_text("60 support vectors")
    canvas.button("Export").click()
    canvas.button("Counts along C").click()
    with page.expect_download() as started:
        canvas.button("SVG").click()
    figure = started.value.path().read_bytes()
    assert b"Counts along C" in figure and open_saved.from_file(figure) == state


def test_shattering_stops_at_eight_points_and_the_player_at_the_optimum(new_page, plain):
    canvas = Mouse(new_page(), plain, shattering.SHATTERING.examples["eight points, RBF"])
    canvas.click(3.5, -2.5)
    expect(canvas.note).to_contain_text("at most 8")
    expect(canvas.points).to_have_count(8)

    canvas.open(with_changes(SMO.start, C=0.01))
    canvas.button("Back").click()
    expect(canvas.note).to_contain_text("Every α starts at 0")
    canvas.button("Play").click()
    expect(canvas.note).to_contain_text("this is the optimum")
    linked(canvas.page, lambda state: state.position == 5)
    expect(canvas.button("Play")).to_be_visible()
    canvas.button("Show the code").click()
    expect(canvas.page.get_by_role("group", name="Code")).to_be_in_viewport(ratio=1)
    expect(canvas.page.locator(".companion")).to_have_count(0)
