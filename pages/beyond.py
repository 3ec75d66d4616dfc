from svm_lab.shell.pages import lesson
from svm_lab.topics.beyond.state import BeyondLesson

lesson.show(BeyondLesson)
