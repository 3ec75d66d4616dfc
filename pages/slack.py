from svm_lab.shell.pages import lesson
from svm_lab.topics.slack.state import SlackLesson

lesson.show(SlackLesson)
