from svm_lab.shell.pages import lesson
from svm_lab.topics.relatives.state import RelativesLesson

lesson.show(RelativesLesson)
