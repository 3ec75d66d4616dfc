from svm_lab.shell.pages.language import trees

trees.show()
