from svm_lab.shell.pages.exercises import page

page.show()
