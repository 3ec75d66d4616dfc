"""Write the students' notebooks from those in `solved/`: `make notebooks`.

What stands between nbgrader's marks, BEGIN SOLUTION and END SOLUTION, gives way to a blank.
"""

import json
import re
from pathlib import Path

HERE = Path(__file__).parent
SOLUTION = re.compile(r"^( *).*BEGIN SOLUTION(?s:.*?)END SOLUTION.*", re.MULTILINE)
BLANKS = {
    "code": r'\1raise NotImplementedError("Your code here.")',
    "markdown": "*Your answer here.*",
}


def handout(solved: str) -> str:
    notebook = json.loads(solved)
    for cell in notebook["cells"]:
        source = SOLUTION.sub(BLANKS.get(cell["cell_type"], ""), "".join(cell["source"]))
        cell["source"] = source.splitlines(keepends=True)
        if cell["cell_type"] == "code":  # an output would give the answer away
            cell |= {"outputs": [], "execution_count": None}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for file in (HERE / "solved").glob("*.ipynb"):
        (HERE / file.name).write_text(handout(file.read_text("utf-8")), "utf-8")
