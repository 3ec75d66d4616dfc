from svm_lab.shell.pages import lesson
from svm_lab.topics.digits.state import DigitsLesson

lesson.show(DigitsLesson)
