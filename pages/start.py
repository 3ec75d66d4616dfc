from svm_lab.shell.pages import lesson
from svm_lab.topics.start.state import StartLesson

lesson.show(StartLesson)
