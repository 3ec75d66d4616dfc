from svm_lab.shell.pages import board
from svm_lab.topics.study.state import StudyBoard

board.show(StudyBoard)
