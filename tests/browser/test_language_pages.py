"""Text, Strings and Trees, with typed and uploaded input."""

from driver import linked
from playwright.sync_api import expect


def open_page(new_page, address, name):
    page = new_page()
    page.goto(f"{address}/{name}")
    return page


def view(page, name):
    page.get_by_role("radiogroup", name="Step").get_by_text(name).click()


def enter(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("textbox", name=label).blur()


def test_a_sentence_is_explained_and_an_uploads_text_stays_text(new_page, address):
    page = open_page(new_page, address, "text")
    enter(page, "Type a sentence", "a tree with white flowers")
    expect(page.get_by_test_id("verdict").locator("b")).to_have_text("plant")
    expect(page.locator(".svm-pulls .for", has_text="flowers")).to_be_visible()
    page.get_by_text("Your own").click()
    rows = "text,label\n" + "<img src=x> good day,<i>up</i>\nbad sad day,down\n" * 3
    page.locator(".stFileUploader input").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    expect(page.get_by_test_id("verdict").locator("b")).to_have_text("<i>up</i>")
    expect(page.locator(".svm-pulls")).to_have_text("<img src=x> good day")
    assert linked(page, lambda state: state.source == "own").typed is None
    page.get_by_text("Support texts").click()
    expect(page.locator(".svm-listing").last).to_contain_text("<i>up</i><img src=x> good day")
    view(page, "Rivals")
    expect(page.locator(".alone .tick.end")).to_have_count(8)


def test_the_notes_ab_the_table_and_a_trained_machine(new_page, address):
    page = open_page(new_page, address, "strings")
    expect(page.locator(".alone .tick.end")).to_contain_text(["λ²", "λ³", "λ⁶"])
    expect(page.get_by_text("λ² + λ³ + λ⁶ = 0.3906")).to_be_visible()
    enter(page, "Second string", "xyz")
    expect(page.get_by_text("They share no fragment")).to_be_visible()
    page.get_by_role("button", name="cat, car").click()
    view(page, "Table")
    expect(page.get_by_text("length 2 sums to 0.0625")).to_be_visible()
    view(page, "Train")
    expect(page.get_by_test_id("verdict").locator("b")).to_have_text("promoter")
    view(page, "Gram")
    expect(page.locator(".alone .heading")).to_contain_text("Gram matrix")


def test_trees_are_counted_a_bracket_error_is_placed_and_pasted_trees_train(new_page, address):
    page = open_page(new_page, address, "trees")
    expect(page.get_by_text("Shared fragments: 16.")).to_be_visible()
    enter(page, "Second tree", "(S (NP a)")
    expect(page.locator(".svm-alert")).to_contain_text("position 1 is never closed")
    view(page, "Train")
    expect(page.get_by_text("Word counts on the same folds: 50.0% ± 0.0")).to_be_visible()
    page.get_by_role("button", name="Example: the noun reading").click()
    expect(page.get_by_test_id("verdict").locator("b")).to_have_text("noun")
    page.get_by_text("Your own").click()
    enter(page, "Or paste them", "up (S (A a))\nup (S (A b))\ndown (S (B a))\ndown (S (B b))")
    expect(page.get_by_test_id("verdict").locator("b")).to_have_text("up")
    expect(page.get_by_text("Both readings")).to_have_count(0)


def test_a_long_input_is_used_whole_or_refused_and_a_choice_outlives_its_view(new_page, address):
    page = open_page(new_page, address, "strings")
    page.get_by_role("button", name="Example: two sayings").click()
    expect(page.get_by_text("They share 604 fragments. K is the sum")).to_be_visible()
    page.get_by_role("combobox", name="Fragment u").fill("org")
    page.get_by_role("option", name="org", exact=True).click()
    expect(page.locator(".alone .heading")).to_contain_text("“org”")
    view(page, "Train")
    enter(page, "Type a string", "acgtt" * 30)
    expect(page.locator(".svm-pulls")).to_have_text("acgtt" * 30)
    enter(page, "Type a string", "a" * 201)
    expect(page.locator(".svm-alert")).to_contain_text("201 characters, and the limit is 200")
    view(page, "Two strings")
    expect(page.locator(".alone .heading")).to_contain_text("“org”")
    page.get_by_role("textbox", name="First string").fill("a" * 41)
    page.keyboard.press("Enter")
    expect(page.locator(".svm-alert")).to_contain_text("first string has 41 characters")
    expect(page.get_by_role("textbox", name="First string")).to_have_value("a" * 41)
    assert linked(page).first == "science is organized knowledge"


def test_a_figure_reopens_and_back_a_reload_and_present_mode_keep_the_state(new_page, address):
    page = open_page(new_page, address, "strings")
    first = page.get_by_role("textbox", name="First string")
    for text in ("cabcab", "abba"):
        enter(page, "First string", text)
        linked(page, lambda state, text=text: state.first == text)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="SVG").click()
    expect(page.get_by_text("Question version")).to_have_count(0)
    page.go_back()
    expect(first).to_have_value("cabcab")
    page.goto(f"{address}/trees")
    expect(page.get_by_text("Shared fragments: 16.")).to_be_visible()
    page.get_by_role("button", name="Language").click()
    page.locator("a[href*='/strings']:visible").click()
    expect(first).to_have_value("cabcab")
    page.locator("input[type=file]").set_input_files(started.value.path())
    expect(first).to_have_value("abba")
    page.get_by_role("button", name="Present").click()
    page.get_by_role("button", name="Start presenting").click()
    expect(page.locator(".alone.present")).to_be_visible()
    expect(page.get_by_text("Every fragment")).to_have_count(0)
    page.get_by_role("button", name="Stop presenting").click()
    expect(page.get_by_text("Every fragment")).to_be_visible()


def test_rivals_are_an_axis_of_compare(new_page, address):
    page = open_page(new_page, address, "compare")
    page.get_by_role("radiogroup", name="Columns").get_by_text("classifier").click()
    state = linked(page, lambda state: "classifier" in state.varied)
    assert "tree" in state.columns.values and state.rows is None
    expect(page.locator(".heading", has_text="Decision tree")).to_be_visible()
    expect(page.locator("[data-panel]")).to_have_count(1)  # only an SVM opens in the Playground
