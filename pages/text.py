from svm_lab.shell.pages.language import text

text.show()
