"""Each step in its most crowded state, on a projector and on a phone."""

import pytest
from driver import Playground, link
from playwright.sync_api import expect
from walks import walk

from svm_lab.documents import document
from svm_lab.documents.topics import KIND_OF, STEPS

CUT_OFF = """async canvas => {
  for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); // it is fitting itself
  const isWider = (part) => part.scrollWidth > part.clientWidth + 2;
  const isTaller = (part) => part.scrollHeight > part.clientHeight + 4;
  return [
    ...[...canvas.querySelectorAll(".controls, .readouts")].filter(b => isWider(b) || isTaller(b)),
    ...[...canvas.querySelectorAll(".tile > *, .options button")].filter(isWider),
  ].map((part) => `${part.className} ${part.textContent}`);
}"""


def crowding(frame):
    rows = sum(len(table.rows) for table in frame["working"])
    words = len(frame["note"].text + frame["footnote"])
    return 60 * (len(frame["controls"]) + rows + bool(frame["readouts"])) + words


@pytest.mark.parametrize("kind", STEPS, ids=KIND_OF.get)
def test_every_control_number_and_sentence_is_whole(new_page, address, kind):
    page, found = new_page(), []
    first = next(iter(STEPS[kind].values())).start
    canvas = Playground(page, link(address, first, KIND_OF[kind]))
    for name, step in STEPS[kind].items():
        state, _ = max(walk(step.start, 25), key=lambda pair: crowding(pair[1]))
        for present, sizes in ((False, [(1280, 720), (390, 800)]), (True, [(1280, 720)])):
            shown = document.with_view(state, present=present, title=f"{name} {present}")
            file = {"name": "a.json", "mimeType": "", "buffer": document.to_json(shown)}
            page.locator("input[type=file]").set_input_files(file)
            expect(page.locator(".canvas .title")).to_have_text(shown.scene.view.title)
            for width, height in sizes:
                page.set_viewport_size({"width": width, "height": height})
                canvas.settle()
                cut = page.locator(".canvas").evaluate(CUT_OFF)
                found += [(name, width, present, text) for text in cut]
    assert not found, "\n".join(map(str, found))
