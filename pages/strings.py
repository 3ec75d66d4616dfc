from svm_lab.shell.pages import board
from svm_lab.topics.language.state import StringsBoard

board.show(StringsBoard)
