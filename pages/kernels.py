from svm_lab.shell.pages import lesson
from svm_lab.topics.kernels.state import KernelsLesson

lesson.show(KernelsLesson)
