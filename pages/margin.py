from svm_lab.shell.pages import lesson
from svm_lab.topics.margin.state import MarginLesson

lesson.show(MarginLesson)
