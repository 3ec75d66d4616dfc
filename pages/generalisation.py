from svm_lab.shell.pages import lesson
from svm_lab.topics.generalisation.state import GeneralisationLesson

lesson.show(GeneralisationLesson)
