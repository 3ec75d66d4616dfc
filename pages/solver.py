from svm_lab.shell.pages import lesson
from svm_lab.topics.solver.state import SolverLesson

lesson.show(SolverLesson)
