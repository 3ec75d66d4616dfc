from svm_lab.shell.pages.language import strings

strings.show()
