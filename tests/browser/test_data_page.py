"""Your data, from an upload to the Playground; and many classes on the canvas."""

from driver import Playground, box, link, linked
from playwright.sync_api import expect

from svm_lab.topics.beyond import many_classes

TRAIN = "Plants\nheight;width;kind\n" + "".join(
    f"{k},5;{k % 3};{'Tall' if k > 19 else 'low'}\n" for k in range(40)
)


def step(page, name):
    page.get_by_role("radiogroup", name="Step").get_by_text(name).click()


def upload(page, name, text, slot="training"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator(f".st-key-file-{slot} input[type=file]").set_input_files(file)
    expect(page.get_by_text(f": {name}")).to_be_visible()
    page.locator("[data-test-script-state=notRunning]").wait_for()


def test_an_upload_goes_all_the_way_and_no_other_user_sees_it(new_page, address):
    page, other = new_page(), new_page()
    for each in (page, other):
        each.goto(f"{address}/data")
        each.get_by_text("Your own file").click()
    upload(page, "bad.csv", "a,b\n1,x\n1,2,3,4\n")
    expect(page.locator(".svm-alert")).to_contain_text("Line 3 has 4 cells")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("input[type=file]")).to_have_count(2)
    upload(page, "plants.csv", TRAIN)
    upload(page, "test.csv", "width,height,kind\n1,2,LOW\n1,,tall\n2,38.5,tall\n", "test")
    expect(page.get_by_text("40 training rows and 3 test rows")).to_be_visible()
    step(other, "Evaluate")
    expect(other.locator(".svm-alert")).to_contain_text("Upload a training file")

    step(page, "Prepare")
    expect(page.locator(".alone .heading")).to_have_text("What scaling is worth")
    step(page, "Tune")
    expect(page.locator(".alone .value")).to_have_count(81)
    cell = box(page.locator(".alone .value").last)
    page.mouse.click(cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2)
    expect(page.get_by_role("textbox", name="γ")).to_have_value("16")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="SVG").click()
    assert b"svm-lab:" not in started.value.path().read_bytes()
    page.keyboard.press("Escape")

    step(page, "Evaluate")
    expect(page.get_by_text("Accuracy, 3 test rows")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("button", name="Predictions").click()
    lines = started.value.path().read_text("utf-8-sig").splitlines()
    assert (len(lines), lines[1], lines[3]) == (4, "2,low,low", "4,Tall,Tall")
    assert "scene=" not in page.url
    page.get_by_role("button", name="To Playground").click()
    page.get_by_role("button", name="Send").click()
    assert len(linked(page).data.points) == 40


def test_a_download_has_the_c_that_is_typed_or_is_refused(new_page, address):
    page = new_page()
    page.goto(f"{address}/data")
    step(page, "Evaluate")
    expect(page.get_by_text("only a first guess")).to_be_visible()
    C, script = page.get_by_role("textbox", name="C"), page.get_by_role("button", name="script")
    for typed, value, hold in (("0.01", 0.01, 0), ("1/4", 0.25, 700), ("1", 1.0, 100)):
        C.fill(typed)
        with page.expect_download() as started:
            script.click(delay=hold)
        assert f"C={value}," in started.value.path().read_text("utf-8")
    expect(page.get_by_text("only a first guess")).to_have_count(0)
    downloads = []
    page.on("download", downloads.append)
    C.fill("0")
    script.click()
    expect(page.locator(".svm-alert")).to_contain_text("C must be a number from")
    expect(page.get_by_role("button", name="Export")).to_have_count(0)
    step(page, "Tune")
    page.get_by_role("button", name="Choose the best cell").click()
    expect(page.locator(".svm-alert")).to_have_count(0)
    assert not downloads


def test_a_fit_that_did_not_converge_is_flagged_until_its_advice_is_followed(new_page, address):
    page = new_page()
    page.goto(f"{address}/data")
    step(page, "Prepare")
    page.get_by_role("radio", name="none").click()
    expect(page.get_by_text("scaling: none")).to_be_visible()
    step(page, "Evaluate")
    page.get_by_role("radio", name="Linear").click()
    expect(page.get_by_role("textbox", name="γ")).to_have_count(0)
    page.get_by_role("textbox", name="C").fill("1e6")
    page.keyboard.press("Enter")
    expect(page.locator(".svm-alert")).to_contain_text("converges with the numbers scaled")
    expect(page.locator(".alone")).to_contain_text("not converged")
    step(page, "Prepare")
    page.get_by_role("radio", name="[−1, 1]").click()
    expect(page.get_by_text("scaling: [−1, 1]")).to_be_visible()
    step(page, "Evaluate")
    expect(page.locator(".alone .heading")).to_have_text("Confusion matrix")
    expect(page.locator(".alone")).not_to_contain_text("not converged")
    expect(page.locator(".svm-alert")).to_have_count(0)


def test_choices_outlive_a_closed_menu_and_a_look_at_other_data(new_page, address):
    page = new_page()
    page.goto(f"{address}/data")
    step(page, "Evaluate")
    page.get_by_role("textbox", name="C").fill("7")
    page.get_by_role("button", name="To Playground").click()
    page.get_by_role("combobox", name="Class −1").click()
    page.get_by_role("option", name="all the rest").click()
    expect(page.get_by_text("These classes have 258 training rows")).to_be_visible()
    page.get_by_role("button", name="To Playground").click()
    step(page, "Load")
    for source, count in (("Iris", 112), ("Penguins", 258)):
        page.get_by_role("radio", name=source).click()
        expect(page.get_by_text(f"{count} training rows and")).to_be_visible()
    step(page, "Evaluate")
    expect(page.get_by_role("textbox", name="C")).to_have_value("7")
    page.get_by_role("button", name="To Playground").click()
    expect(page.get_by_text("These classes have 258 training rows")).to_be_visible()


def test_a_sixth_class_can_be_placed_and_survives_clear(new_page, address):
    canvas = Playground(new_page(), link(address, many_classes.CLASSES.start, "beyond"))
    canvas.button("class F").click()
    canvas.click(0, 0)
    expect(canvas.readout("Machines")).to_have_text("10")
    canvas.button("Clear").click()
    state = linked(canvas.page, lambda state: not state.scene.data.points)
    assert len(state.scene.data.classes) == 6
